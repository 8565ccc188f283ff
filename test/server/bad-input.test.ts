import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { card } from "../support/cards.js";
import { startRegistry } from "../support/registry.js";

const post = (body) => ({ method: "POST", body: body.constructor === Object ? JSON.stringify(body) : body });
const GBK_NAME = Buffer.concat([
  Buffer.from('{"name":"'),
  Buffer.from([0xbd, 0xcc, 0xca, 0xd2]),
  Buffer.from('"}'),
]);
const limits = {
  documentBytes: 2000,
  batchDocuments: 2,
  batchBytes: 5000,
  queryCharacters: 50,
  pageSize: 5,
  skills: 1,
};

describe("bad input gets a problem that names the cause, and changes nothing", () => {
  it.each([
    ["/v1/agents?limit=0", {}, 400, "limit"],
    ["/v1/agents?limit=ten", {}, 400, "limit"],
    ["/v1/agents?limit=6", {}, 413, "5 records in a page"],
    ["/v1/agents?tags=typo", {}, 400, "tags: is not a known field"],
    ["/v1/agents?__proto__=x", {}, 400, "__proto__"],
    ["/v1/agents?available=maybe", {}, 400, "available"],
    ["/v1/agents?labels=env in (a", {}, 400, "no label selector"],
    ["/v1/agents?version=>>1", {}, 400, "no version range"],
    ["/v1/agents?name=%BD%CC%CA%D2", {}, 400, "UTF-8"],
    ["/v1/agents?cursor=junk", {}, 400, "no cursor"],
    ["/v1/agents?cursor=0a0a.5", {}, 410, "List again"],
    ["/v1/agents/%E0%A4%A", {}, 404, "No agent"],
    ["/v1/agents/x?format=xml", {}, 400, "format"],
    ["/v1/nothing", {}, 404, "no such route"],
    ["/v1/search", {}, 405, "POST"],
    ["/v1/search", post("{"), 400, "not JSON"],
    ["/v1/search", post("[]"), 400, "JSON object"],
    ["/v1/search", post({ text: "  " }), 400, "text"],
    ["/v1/search", post({ text: "长".repeat(51) }), 413, "50 characters in a query"],
    ["/v1/search?limit=1", post({ text: "a" }), 400, "does not belong in the query"],
    ["/v1/agents", post(card("Bad", { agentId: "1.2.3" })), 400, "agentId"],
    ["/v1/agents", post(GBK_NAME), 400, "UTF-8"],
    ["/v1/agents", post(card("x".repeat(2000))), 413, "2000 bytes in a document"],
    [
      "/v1/agents",
      post(card("Many", { skills: [...card("a").skills, ...card("b").skills] })),
      413,
      "1 skills",
    ],
    ["/v1/agents?labels=nonsense", post(card("Fine")), 400, "no label"],
    ["/v1/agents?groups=", post(card("Fine")), 400, "groups"],
    ["/v1/agents?address=https://me:hunter2@host.example", post(card("Fine")), 400, /secret/i],
    ["/v1/agents/batch", post({ documents: [{}, {}, {}] }), 413, "2 documents in a batch"],
    ["/v1/agents/batch", post({ documents: ["x".repeat(5000)] }), 413, "5000 bytes in a batch"],
  ])("%s (%#)", async (path, init, status, cause) => {
    const { http, admin } = await startRegistry({ limits });
    const reply = await http(path, init);
    expect(reply.headers.get("content-type")).toBe("application/problem+json");
    const problem = await reply.json();
    expect(problem).toMatchObject({ status, code: expect.any(String) });
    expect(problem.detail).toMatch(cause);
    expect(reply.status).toBe(status);
    expect((await admin.request("getStatus", {})).revision).toBe(0);
  });

  it("a body without a length is refused before it ends", async () => {
    const { http } = await startRegistry({ limits });
    const body = new ReadableStream({ start: (controller) => controller.enqueue(new Uint8Array(3000)) });
    expect((await http("/v1/agents", { method: "POST", body, duplex: "half" })).status).toBe(413);
  });

  it.each([
    ["nonsense\r\n\r\n", 400],
    [`GET / HTTP/1.1\r\nHost: localhost\r\nX: ${"x".repeat(20_000)}\r\n\r\n`, 431],
    ["GET /v1/agents?name=校车 HTTP/1.1\r\nHost: localhost\r\nbad header\r\n\r\n", 400],
    ["GET /v1/agents?name=校车 HTTP/1.1\r\nHost: localhost\r\n\r\n", 401],
  ])("what is not HTTP is answered and closed (%#)", async (request, status) => {
    const { url } = await startRegistry();
    const socket = connect(Number(new URL(url).port), "127.0.0.1");
    socket.write(request);
    expect(await text(socket)).toMatch(`HTTP/1.1 ${status}`);
  });
});
