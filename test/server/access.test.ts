import { once } from "node:events";
import { request } from "node:http";
import { describe, expect, it } from "vitest";
import { contracts } from "../../src/api/contracts/index.js";
import { RateLimiter } from "../../src/server/http/rate-limiter.js";
import { card, codeOf } from "../support/cards.js";
import { startRegistry } from "../support/registry.js";

const post = { method: "POST", body: JSON.stringify(card("Posted")) };

describe("every operation", () => {
  const allowed = {
    "no token": [],
    "--public": ["read"],
    "--open": ["read", "publish"],
    reader: ["read"],
    reviewer: ["read"],
    publisher: ["read", "publish"],
    admin: ["read", "publish", "administer"],
  };

  it.each(Object.entries(allowed))("admits %s to %j alone", async (who, permissions) => {
    const { http, tokenFor } = await startRegistry({ public: who === "--public", open: who === "--open" });
    const token = /^\w+$/.test(who) ? await tokenFor("someone", who) : "";
    for (const { method, path, access } of Object.values(contracts)) {
      const { status } = await http(path.replace(/\{\w+\}/, codeOf("any")), { method, token });
      if (permissions.includes(access)) expect([200, 400, 404], path).toContain(status);
      else expect(status, path).toBe(token ? 403 : 401);
    }
  });

  it("of the tutorial's door needs a token by default", async () => {
    const { http } = await startRegistry();
    for (const path of [
      "/discover/list",
      "/discover/search",
      `/discover/${codeOf("any")}`,
      "/.well-known/agents",
    ]) {
      expect((await http(path, { token: "" })).status).toBe(401);
    }
    expect((await http("/discover/register", { ...post, token: "" })).status).toBe(401);
  });
});

describe("tokens", () => {
  it("stop working when revoked or expired, even where no token is needed", async () => {
    const { admin, http, tokenFor } = await startRegistry({ public: true });
    const { id, token } = await admin.request("createToken", { name: "alice", role: "reader" });
    expect((await http("/v1/agents", { token })).status).toBe(200);
    expect(JSON.stringify(await admin.request("listTokens", {}))).not.toContain(token);

    await admin.request("revokeToken", { id });
    const expired = await tokenFor("bob", "reader", { expiresAt: "2020-01-01T08:00:00+08:00" });
    for (const bad of [token, expired, "made-up"]) {
      const reply = await http("/v1/agents", { token: bad });
      expect([reply.status, reply.headers.get("www-authenticate")]).toEqual([401, "Bearer"]);
    }
  });

  it("cannot take the anonymous owner's name", async () => {
    const { tokenFor } = await startRegistry();
    await expect(tokenFor(" anonymous", "reader")).rejects.toMatchObject({ errors: [{ pointer: "/name" }] });
  });
});

describe("web pages", () => {
  const from = (origin) => ({ token: "", headers: { origin } });

  it("of another origin can neither read nor write", async () => {
    const { http, url, admin } = await startRegistry({ open: true });
    for (const origin of ["https://elsewhere.example", "null", "http://127.0.0.1:1"]) {
      expect((await http("/v1/agents", from(origin))).status).toBe(403);
      expect((await http("/discover/list", from(origin))).status).toBe(403);
      expect((await http("/v1/agents", { ...post, ...from(origin) })).status).toBe(403);
      expect((await http("/v1/agents", { method: "OPTIONS", ...from(origin) })).status).toBe(403);
    }
    expect(await admin.list()).toEqual([]);
    expect((await http("/v1/agents", { ...post, ...from(url) })).status).toBe(201);
  });

  it("cannot reach a loopback listener under a name of their own", async () => {
    const { url } = await startRegistry({ open: true, url: "https://pages.example" });
    const statusFor = async (host) => {
      const [reply] = await once(request(`${url}/v1/agents`, { headers: { host } }).end(), "response");
      return reply.resume().statusCode;
    };
    expect(await statusFor("rebound.example")).toBe(403);
    expect(await statusFor("127.0.0.1.rebound.example")).toBe(403);
    expect(await statusFor("localhost:8500")).toBe(200);
    expect(await statusFor("pages.example")).toBe(200);
  });

  it("of a listed origin may write, and under * only with a token", async () => {
    const { http, adminToken } = await startRegistry({ open: true, cors: ["https://app.example/", "*"] });
    const preflight = await http("/v1/agents", { method: "OPTIONS", ...from("https://app.example") });
    expect(Object.fromEntries(preflight.headers)).toMatchObject({
      "access-control-allow-origin": "https://app.example",
      "access-control-allow-methods": "GET, POST, OPTIONS",
    });
    expect((await http("/v1/agents", { ...post, ...from("https://app.example") })).status).toBe(201);

    const read = await http("/v1/agents", from("https://any.example"));
    expect([read.status, read.headers.get("access-control-allow-origin")]).toEqual([200, "*"]);
    expect((await http("/v1/agents", { ...post, ...from("https://any.example") })).status).toBe(401);
    expect(
      (await http("/v1/agents", { ...post, ...from("https://any.example"), token: adminToken })).status,
    ).toBe(201);
  });
});

describe("the request rate", () => {
  it("is limited for each caller, administrators exempt", async () => {
    const { http, tokenFor, adminToken } = await startRegistry({ limits: { requestRate: 1 } });
    const statuses = (token) =>
      Promise.all(Array.from({ length: 20 }, async () => (await http("/v1/status", { token })).status));
    expect(new Set(await statuses(await tokenFor("busy", "reader")))).toEqual(new Set([200, 429]));
    expect((await http("/v1/status", { token: await tokenFor("calm", "reader") })).status).toBe(200);
    expect(new Set(await statuses(adminToken))).toEqual(new Set([200]));
  });

  it("allows two seconds' worth at once, then refills", () => {
    let now = 0;
    const limiter = new RateLimiter(10, () => now);
    const granted = () => Array.from({ length: 100 }, () => limiter.allows("caller")).filter(Boolean).length;
    expect(granted()).toBe(20);
    now += 500;
    expect(granted()).toBe(5);
    now += 60_000;
    expect(granted()).toBe(20);
  });
});
