import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { afterEach, describe, expect, it, vi } from "vitest";
import { isOriginPattern, originMatches } from "../../src/client/secrets/origin-pattern.js";
import { whyNotCallable } from "../../src/index.js";
import { errorOf, startHttpAgent, startMarket } from "../support/callees.js";
import { manifest } from "../support/cards.js";
import { scratchFolder } from "../support/files.js";
import { startMcp } from "../support/mcp-servers.js";

const SECRET = "s3cr/t:Value";
const endpointAt = (url, auth = { type: "bearer" }) => ({ protocol: "http", url, auth });

afterEach(() => vi.unstubAllEnvs());

async function setUp(auth = undefined, answer = undefined) {
  const [market, agent] = [await startMarket(), await startHttpAgent(answer)];
  const record = await market.offer(agent, { endpoints: [endpointAt(agent.url, auth)] });
  const binding = { owner: "alice", agent: "worker", origin: agent.url, secret: SECRET };
  const bound = (changes = {}) => market.client({ secrets: [{ ...binding, ...changes }] });
  return { ...market, agent, record, binding, bound };
}

describe("declared authentication", () => {
  it.each([
    [{ type: "bearer" }, { headers: { authorization: `Bearer ${SECRET}` } }],
    [{ type: "oauth2" }, { headers: { authorization: `Bearer ${SECRET}` } }],
    [{ type: "openIdConnect" }, { headers: { authorization: `Bearer ${SECRET}` } }],
    [{ type: "basic" }, { headers: { authorization: `Basic ${btoa(SECRET)}` } }],
    [{ type: "apiKey", in: "header", keyName: "X-Key" }, { headers: { "x-key": SECRET } }],
    [
      { type: "apiKey", keyName: "Authorization", template: "Token {key}" },
      { headers: { authorization: `Token ${SECRET}` } },
    ],
    [{ type: "apiKey", in: "cookie", keyName: "sid" }, { headers: { cookie: `sid=${SECRET}` } }],
    [{ type: "apiKey", in: "query", keyName: "k" }, { path: `/work?k=${encodeURIComponent(SECRET)}` }],
  ])("%j is applied, and is in no handle or error", async (auth, request) => {
    const echo = ({ fail }, response, { url, headers }) =>
      fail ? void response.writeHead(401).end(JSON.stringify([url, headers])) : "ok";
    const { bound, agent, record } = await setUp(auth, echo);
    const reply = await bound().send(record, "hello");
    expect(agent.requests).toMatchObject([request]);
    const error = await errorOf(bound().call("work", { fail: true }));
    expect(error.message).toContain("[secret]");
    expect(inspect([reply, error], { depth: 20 })).not.toMatch(/s3cr|czNjci/);
  });

  it("is left out where it is optional and nothing is bound", async () => {
    const { client, agent } = await setUp({ type: "bearer", optional: true });
    await client().call("work");
    expect(agent.requests[0].headers.authorization).toBeUndefined();
  });

  it("may not claim a header that steers the request", async () => {
    const { bound } = await setUp({ type: "apiKey", keyName: "Host" });
    await expect(bound().call("work")).rejects.toThrow("asks for the header Host");
  });
});

describe("a secret's source", () => {
  it("is read for each call", async () => {
    const { bound, agent } = await setUp();
    const file = join(scratchFolder(), "key");
    for (const secret of [{ env: "WORKER_KEY" }, { file }, async () => process.env.WORKER_KEY]) {
      const pages = bound({ secret });
      for (const value of ["old", "new"]) {
        vi.stubEnv("WORKER_KEY", value);
        writeFileSync(file, `${value}\n`);
        await pages.call("work");
        expect(agent.requests.at(-1).headers.authorization).toBe(`Bearer ${value}`);
      }
    }
  });

  it("is named when it is empty", async () => {
    const { bound, agent } = await setUp();
    await expect(bound({ secret: { env: "WORKER_KEY" } }).call("work")).rejects.toMatchObject({
      code: "missing_secret",
      message: '"worker" needs bearer credentials. Set the environment variable WORKER_KEY.',
    });
    expect(agent.requests).toEqual([]);
  });

  it("can be set just as the message says", async () => {
    const { client, record } = await setUp();
    const { fix } = await whyNotCallable(record);
    vi.stubEnv("HUANGYE_SECRETS", /\[.*\]/.exec(fix)[0]);
    vi.stubEnv("NAME_OF_A_VARIABLE", SECRET);
    expect(await whyNotCallable(record)).toBeUndefined();
    expect(await client().call("work")).toEqual({ echo: {} });
  });

  it("can be listed in a file, whose faults are told without its text", async () => {
    const { client, agent } = await setUp();
    const secrets = join(scratchFolder(), "secrets.yaml");
    writeFileSync(join(secrets, "../key"), SECRET);
    writeFileSync(
      secrets,
      `- { owner: alice, agent: worker, origin: "${agent.url}", secret: { file: key } }`,
    );
    await client({ secrets }).call("work");
    expect(agent.requests[0].headers.authorization).toBe(`Bearer ${SECRET}`);
    writeFileSync(secrets, `- { secret: "${SECRET}`);
    expect(() => client({ secrets })).toThrow(/^The secrets cannot be used: line 1 is no valid YAML\.$/);
  });
});

describe("a secret's binding", () => {
  it("holds against a stranger with the same name and address", async () => {
    const { bound, bob, agent } = await setUp();
    await bob.register(manifest("worker", { endpoints: [endpointAt(agent.url)] }));
    await expect(bound().call("work", {}, { owner: "bob" })).rejects.toMatchObject({
      code: "missing_secret",
    });
    expect(agent.requests).toEqual([]);
  });

  it("holds against the agent at another origin, and the owner's other agent", async () => {
    const { bound, agent } = await setUp();
    for (const changes of [{ origin: "https://worker.test" }, { agent: "other" }]) {
      await expect(bound(changes).call("work")).rejects.toMatchObject({ code: "missing_secret" });
    }
    expect(agent.requests).toEqual([]);
  });

  it("holds against a redirect, even to an origin that the record lists", async () => {
    const other = await startHttpAgent();
    const { bound, offer, agent } = await setUp(
      undefined,
      (_, response) => void response.writeHead(307, { location: other.url }).end(),
    );
    await offer(agent, { endpoints: [endpointAt(agent.url), endpointAt(other.url)] });
    await expect(bound().call("work")).rejects.toThrow("redirects to another origin");
    expect(other.requests).toEqual([]);
  });

  it("holds against a handle that was tampered with", async () => {
    const [{ bound, record, agent, binding, client }, thief] = [await setUp(), await startHttpAgent()];
    const { handle } = await bound().send(record, "hello");
    const tampered = { ...handle, endpoint: { ...handle.endpoint, url: thief.url } };
    await bound().send(tampered, "the record overrules it");
    expect(agent.inputs).toHaveLength(2);
    const alone = client({ registry: false, secrets: [binding] });
    await expect(alone.send(tampered, "hello")).rejects.toMatchObject({ code: "missing_secret" });
    expect(thief.requests).toEqual([]);
  });

  it.each([
    ["https://a.test", "https://a.test", true],
    ["https://A.test:443/", "https://a.test", true],
    ["https://a.test", "http://a.test", false],
    ["https://a.test", "https://a.test:8443", false],
    ["https://a.test:*", "https://a.test:8443", true],
    ["https://*.a.test", "https://b.a.test", true],
    ["https://*.a.test", "https://c.b.a.test", false],
    ["https://*.a.test", "https://b.a.test.other.test", false],
    ["http://10.0.*.*:80", "http://10.0.3.4", true],
    ["http://10.0.*.*", "http://10.0.other.test", false],
  ])("to %s covers %s: %s", (pattern, origin, expected) => {
    expect([isOriginPattern(pattern), originMatches(pattern, origin)]).toEqual([true, expected]);
  });

  it("takes no pattern that covers a stranger's domain or has a path", () => {
    expect(
      ["*", "https://*", "https://*.com", "https://a.*", "https://a.test/x"].filter(isOriginPattern),
    ).toEqual([]);
  });
});

describe("an MCP remote's placeholders and headers", () => {
  const remote = {
    url: "http://127.0.0.1:{port}/{tenant}/mcp?region={region}",
    variables: { region: { default: "north" } },
    headers: [
      { name: "Authorization", value: "Bearer {token}", isSecret: true, isRequired: true },
      { name: "X-Team", value: "team-{team}", isRequired: true },
      { name: "X-Mode", default: "fast" },
      { name: "X-Trace" },
    ],
  };

  async function setUpRemote() {
    const [{ alice, client }, server] = [await startMarket(), await startMcp("current", { remote })];
    const { agent } = await alice.register(server.document);
    const send = (changes = {}, origin = server.url) => {
      const values = { port: String(server.port), tenant: "a/b?c#d", team: "blue", ...changes };
      return client({ secrets: [{ owner: "alice", agent: agent.id, origin, secret: SECRET, values }] }).send(
        agent,
        "a",
      );
    };
    return { server, agent, send };
  }

  it("are filled, each value within its part", async () => {
    const { server, send } = await setUpRemote();
    expect((await send()).handle.endpoint.url).toBe(remote.url);
    const { path, headers } = server.requests.at(-1);
    expect(path).toBe("/a%2Fb%3Fc%23d/mcp?region=north");
    expect(headers).toMatchObject({
      authorization: `Bearer ${SECRET}`,
      "x-team": "team-blue",
      "x-mode": "fast",
    });
    expect(headers).not.toHaveProperty("x-trace");
  });

  it("take no value that would leave its part, or the bound origin", async () => {
    const { server, send } = await setUpRemote();
    for (const values of [{ port: `${server.port}/x` }, { tenant: ".." }, { team: "a\r\nX-Other: 1" }]) {
      await expect(send(values)).rejects.toThrow("cannot take that value");
    }
    await expect(send({}, "https://dictionary.test")).rejects.toMatchObject({ code: "missing_secret" });
    expect(server.requests).toEqual([]);
  });

  it("are never taken from the environment by their names", async () => {
    const { agent } = await setUpRemote();
    vi.stubEnv("port", "1");
    expect(await whyNotCallable(agent)).toMatchObject({
      code: "missing_secret",
      reason: expect.stringContaining("{port}"),
    });
  });
});
