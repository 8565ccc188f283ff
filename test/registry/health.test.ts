import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDocument } from "../../src/description/read.js";
import { checkFor } from "../../src/registry/health/check.js";
import { extendStreak, verdictOn } from "../../src/registry/health/verdict.js";
import { card, manifest, mcpServer } from "../support/cards.js";

describe("the verdict", () => {
  const results = { "+": { outcome: "passed" }, "-": { outcome: "failed", reason: "down" } };

  function healthAfter(history, starting = false) {
    let [health, streak] = [{ status: "unknown" }, undefined];
    for (const [at, sign] of [...history].entries()) {
      streak = extendStreak(streak, results[sign], String(at));
      health = verdictOn(health, streak, starting) ?? health;
    }
    return health;
  }

  it("is unhealthy exactly when three failures in a row came after the last two passes in a row", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom("+", "-"), maxLength: 30 }), (history) => {
        const isDown = history.lastIndexOf("---") > history.lastIndexOf("++");
        expect(healthAfter(history).status).toBe(
          isDown ? "unhealthy" : history.includes("+") ? "healthy" : "unknown",
        );
      }),
    );
  });

  it("says why, and dates from the first failure", () => {
    expect(healthAfter("++-+-----")).toEqual({ status: "unhealthy", reason: "down", since: "4" });
  });

  it("spares a starting agent only until it has passed once", () => {
    expect(healthAfter("------", true).status).toBe("unknown");
    expect(healthAfter("-+---", true).status).toBe("unhealthy");
  });
});

describe("the check", () => {
  const at = (url, healthCheck?, protocol = "http") =>
    manifest("m", { endpoints: [{ protocol, url, healthCheck }] });
  const checkOf = (document, request) => {
    const check = checkFor(readDocument(document).description, request);
    return check && `${check.kind} ${check.url}`;
  };

  it.each([
    [at("http://a.test:81/api", "/health?deep=1"), undefined, "http http://a.test:81/health?deep=1"],
    [at("http://a.test/api", "health"), undefined, "http http://a.test/api/health"],
    [at("http://a.test", "http://b.test/health"), undefined, "http http://a.test/health"],
    [at("http://a.test", "//b.test/health"), undefined, "http http://a.test/health"],
    [at("http://a.test", "/health"), "none", undefined],
    [at("http://a.test", "/health"), "/other", "http http://a.test/other"],
    [at("http://a.test"), undefined, undefined],
    [at("https://a.test"), "auto", "tcp tcp://a.test:443"],
    [at("a.test:50051", undefined, "grpc"), "tcp", "tcp tcp://a.test:50051"],
    [at("http://{host}", "/health"), "auto", undefined],
    [card("c"), undefined, undefined],
    [card("c"), "auto", "a2a http://127.0.0.1:9/"],
    [mcpServer("com.example/m"), "auto", "mcp http://127.0.0.1:9/mcp"],
  ])("of case %#", (document, request, expected) => {
    expect(checkOf(document, request)).toBe(expected);
  });

  it("that cannot be made is refused", () => {
    expect(() => checkOf(card("c"), "mcp")).toThrow("no address that the check mcp can use");
  });
});

it("a declared check is made however the scheme is spelled", () => {
  const endpoints = [{ protocol: "http", url: "HTTP://agent.test", healthCheck: "/health" }];
  expect(checkFor({ endpoints })).toEqual({ kind: "http", url: "http://agent.test/health" });
});
