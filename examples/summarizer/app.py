"""An agent that knows nothing of a registry: `huangye run` announces it."""

from __future__ import annotations

import argparse
import csv
import json
import statistics
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

DATA_FOLDER = (Path(__file__).parent.parent / "data").resolve()
MAX_BODY_BYTES = 8192


def locate(csv_url: str) -> Path:
    """A caller chooses the URL, so it may name nothing but a CSV file in the data folder."""
    url = urlsplit(csv_url)
    if url.scheme == "file" and not url.netloc and not url.path.startswith("//"):
        path = Path(url2pathname(url.path)).resolve()
        if path.parent == DATA_FOLDER and path.suffix == ".csv" and path.is_file():
            return path
    raise ValueError("csv_url must be the file: URL of a CSV file in the data folder.")


def describe_column(name: str, cells: list[str]) -> str:
    try:
        numbers = [float(cell) for cell in cells]
        return f"{name}: {min(numbers):g} to {max(numbers):g}, mean {statistics.mean(numbers):.1f}"
    except ValueError:
        return f"{name}: {len(set(cells))} different values"


def summarize(path: Path) -> dict[str, object]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        reader = csv.DictReader(file, restval="")
        names = reader.fieldnames or []
        rows = list(reader)
    columns = [describe_column(name, [row[name] for row in rows]) for name in names]
    summary = "\n".join([f"{path.name} has {len(rows)} rows.", *columns])
    return {"summary": summary, "row_count": len(rows)}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.reply(HTTPStatus.OK if self.path == "/health" else HTTPStatus.NOT_FOUND, {})

    def do_POST(self) -> None:
        if self.path != "/summarize":
            self.reply(HTTPStatus.NOT_FOUND, {})
        elif "Origin" in self.headers:
            self.reply(HTTPStatus.FORBIDDEN, {"error": "Web pages may not call this agent."})
        else:
            try:
                self.reply(HTTPStatus.OK, summarize(locate(self.read_csv_url())))
            except ValueError as error:
                self.reply(HTTPStatus.BAD_REQUEST, {"error": str(error)})

    def read_csv_url(self) -> str:
        length = int(self.headers.get("Content-Length", 0))
        body = json.loads(self.rfile.read(length)) if 0 < length <= MAX_BODY_BYTES else None
        if not isinstance(body, dict):
            raise ValueError("The body must be a small JSON object.")
        return str(body.get("csv_url"))

    def reply(self, status: HTTPStatus, body: dict[str, object]) -> None:
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Health checks would fill the log."""


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8081)
    ThreadingHTTPServer(("127.0.0.1", parser.parse_args().port), Handler).serve_forever()
