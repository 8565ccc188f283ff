"""Registers itself before it listens, sends heartbeats under its own id, and looks up by capability."""

import json
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

MANIFEST = json.loads(sys.argv[1])
DISCOVERY = MANIFEST["spec"]["discovery"]


def ask_registry(method: str, path: str, body: object = None) -> tuple[int, bytes]:
    data = None if body is None else json.dumps(body).encode()
    headers = {"Content-Type": "application/json"} if data else {}
    request = Request(DISCOVERY["registryServers"][0] + path, data, headers, method=method)
    with build_opener(ProxyHandler({})).open(request, timeout=10) as response:
        return response.status, response.read()


def keep_beating() -> None:
    while True:
        time.sleep(DISCOVERY["heartbeatInterval"])
        status, _ = ask_registry("PUT", f"/agents/{MANIFEST['metadata']['id']}/heartbeat")
        print("heartbeat", status, flush=True)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        """/health, or /NAME for the address of an agent that has this capability."""
        body = b""
        if self.path != "/health":
            _, found = ask_registry("GET", f"/agents?capability={self.path[1:]}")
            body = json.loads(found)["agents"][0]["spec"]["endpoints"][0]["url"].encode()
        self.send_response(200)
        self.end_headers()
        self.wfile.write(body)


print("registered", ask_registry("POST", "/agents", MANIFEST)[0], flush=True)
threading.Thread(target=keep_beating, daemon=True).start()
sys.stdin.readline()  # The test says when it may listen.
HTTPServer(
    ("127.0.0.1", urlsplit(MANIFEST["spec"]["endpoints"][0]["url"]).port or 80), Handler
).serve_forever()
