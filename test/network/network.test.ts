import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { fetchDocument } from "../../src/network/fetch-document.js";
import { Network } from "../../src/network/network.js";
import { deadUrl, startHttp, startSite } from "../support/http-server.js";

const post = (url, options = {}) =>
  new Network().fetch(url, { method: "POST", body: "hello", maxBytes: 1000, ...options });
const redirectingTo = (location, status = 307) =>
  startHttp((_, response) => response.writeHead(status, { location }).end());
const startEcho = () => startHttp(async (request, response) => response.end(await text(request)));

describe("a guarded fetch", () => {
  it("reaches a name at its resolved address, under that name", async () => {
    const { port, requests } = await startEcho();
    const network = new Network({ resolve: async () => ["127.0.0.1"] });
    await network.fetch(`http://agent.test:${port}/`, { maxBytes: 10 });
    await network.close();
    expect(requests[0].headers.host).toBe(`agent.test:${port}`);
  });

  it("knows that nothing was sent to a closed port", async () => {
    await expect(post(await deadUrl())).rejects.toMatchObject({ mayHaveArrived: false });
  });

  it("says that a request may have arrived if the connection broke after it", async () => {
    const { url, requests } = await startHttp((request) => request.socket.destroy());
    await expect(post(url)).rejects.toMatchObject({ mayHaveArrived: true });
    expect(requests).toHaveLength(1);
  });

  it("says so too if only the target of a redirect was dead", async () => {
    const dead = await deadUrl();
    const { url } = await redirectingTo(dead);
    await expect(post(url, { origins: [dead] })).rejects.toMatchObject({ mayHaveArrived: true });
  });

  it("follows a redirect to another origin only if that is listed", async () => {
    const other = await startEcho();
    const { url } = await redirectingTo(other.url);
    await expect(post(url)).rejects.toMatchObject({ code: "address_refused" });
    expect(other.requests).toEqual([]);
    expect(await (await post(url, { origins: [other.url] })).text()).toBe("hello");
  });

  it("never turns a POST into a GET", async () => {
    const { url, requests } = await redirectingTo("/login", 302);
    expect((await post(url)).status).toBe(302);
    expect(requests).toHaveLength(1);
  });

  it("gives up on endless redirects", async () => {
    await expect(post((await redirectingTo("/again")).url)).rejects.toThrow("more than 5 times");
  });

  it("bounds a body after decompression", async () => {
    const { url } = await startHttp((_, response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("x".repeat(1001))),
    );
    await expect((await post(url)).text()).rejects.toMatchObject({ code: "limit_exceeded" });
    expect(await (await post(url, { maxBytes: 1001 })).text()).toHaveLength(1001);
  });
});

describe("fetchDocument", () => {
  it("keeps the URL and the text whole", async () => {
    const { url } = await startSite({ "/cards/?id=7": "\uFEFF名片" });
    expect(await fetchDocument(`${url}/cards/?id=7`)).toBe("\uFEFF名片");
  });

  it.each([
    [{ "/.well-known/agent-card.json": "new", "/.well-known/agent.json": "old", "/": "root" }, "new"],
    [{ "/.well-known/agent.json": "old", "/": "root" }, "old"],
    [{ "/": "root" }, "root"],
  ])("looks for a card at a bare origin: %#", async (pages, expected) => {
    expect(await fetchDocument((await startSite(pages)).url)).toBe(expected);
  });

  it("does not take a web page for a card, and says where it looked", async () => {
    const { url } = await startHttp((_, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end("<html>"),
    );
    await expect(fetchDocument(url)).rejects.toThrow(`${url}/.well-known/agent.json is a web page`);
  });

  it("refuses a document over the size limit", async () => {
    const { url } = await startSite({ "/big": "x".repeat(1024 * 1024 + 1) });
    await expect(fetchDocument(`${url}/big`)).rejects.toMatchObject({ code: "limit_exceeded" });
  });

  it("gives up on a body that never ends", async () => {
    const { url } = await startHttp((_, response) => response.write("{"));
    await expect(fetchDocument(`${url}/card`, { timeout: 100 })).rejects.toThrow("no answer in time");
  });
});
