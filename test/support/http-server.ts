import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** A loopback server that notes its requests and is closed when the test ends. */
export async function startHttp(listener, wantedPort = 0) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, path: request.url, headers: request.headers });
    listener(request, response);
  });
  await once(server.listen(wantedPort, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, requests, close };
}

/** Serves each path's text or JSON, and 404 for the rest. */
export function startSite(pages) {
  return startHttp((request, response) => {
    const page = pages[request.url];
    response.statusCode = page === undefined ? 404 : 200;
    response.end(typeof page === "object" ? JSON.stringify(page) : page);
  });
}

/** The address of a server that has stopped. */
export async function deadUrl() {
  const { url, close } = await startSite({});
  await close();
  return url;
}
