import { describe, expect, it, vi } from "vitest";
import { Network } from "../../src/network/network.js";

/** Names and sockets are both made up here: whatever the guard lets through, nothing is dialled. */
async function attempt(url, { addresses = [], refuse = [] } = {}) {
  const resolve = vi.fn(async () => addresses);
  const connect = vi.fn(() => Promise.reject(new Error("no sockets in this test")));
  const error = await new Network({ refuse, resolve, connect }).fetch(url, { maxBytes: 1 }).catch((e) => e);
  return { error, resolve, dialled: connect.mock.calls.flatMap(([checked]) => checked) };
}

const literal = (address) => `http://${address.includes(":") ? `[${address}]` : address}/`;
const refused = { error: { code: "address_refused", mayHaveArrived: false }, dialled: [] };

describe("the address guard", () => {
  it.each([
    "169.254.169.254",
    "169.254.0.23",
    "100.100.100.200",
    "168.63.129.16",
    "192.0.0.192",
    "224.0.0.1",
    "fe80::1",
    "fd00:ec2::254",
    "::ffff:169.254.169.254",
    "::ffff:a9fe:a9fe",
    "::ffff:0:a9fe:a9fe",
    "::a9fe:a9fe",
    "64:ff9b::6464:64c8",
    "2002:a9fe:a9fe::1",
  ])("always refuses %s, written out or behind a name", async (address) => {
    expect(await attempt(literal(address))).toMatchObject(refused);
    expect(await attempt("http://agent.test/", { addresses: [address] })).toMatchObject(refused);
  });

  it.each(["2852039166", "0xa9.0xfe.0xa9.0xfe", "0251.0376.0251.0376"])("sees through %s", async (host) => {
    expect(await attempt(`http://${host}/`)).toMatchObject(refused);
  });

  it("refuses a name if any of its addresses is refused", async () => {
    const addresses = ["10.0.0.1", "fe80::1%eth0"];
    expect(await attempt("http://agent.test/", { addresses })).toMatchObject(refused);
  });

  it.each([
    ["loopback", ["127.0.0.1", "127.8.8.8", "0.0.0.0", "::1", "::", "::ffff:7f00:1"]],
    ["private", ["10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd12::1", "::ffff:a00:1"]],
    ["public", ["11.22.33.44", "2400:1234::1"]],
  ])("refuses %s addresses only if told to", async (kind, addresses) => {
    const others = ["loopback", "private", "public"].filter((other) => other !== kind);
    for (const address of addresses) {
      expect(await attempt(literal(address), { refuse: [kind] })).toMatchObject(refused);
      expect((await attempt(literal(address), { refuse: others })).dialled).toEqual([address]);
    }
  });

  it("resolves a name once, and connects to what it checked", async () => {
    const { resolve, dialled, error } = await attempt("https://agent.test/", { addresses: ["10.0.0.1"] });
    expect(resolve.mock.calls).toEqual([["agent.test"]]);
    expect(dialled).toEqual(["10.0.0.1"]);
    expect(error).toMatchObject({ code: "agent_unreachable", mayHaveArrived: false });
  });

  it.each(["file:///card.json", "data:,{}", "agent.test", "http://me:hunter2@agent.test/"])(
    "refuses %s without repeating it",
    async (url) => {
      const outcome = await attempt(url);
      expect(outcome).toMatchObject(refused);
      expect(outcome.error.message).not.toContain(url);
    },
  );
});
