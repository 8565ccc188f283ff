import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { Huangye } from "../../src/index.js";
import { manifest } from "./cards.js";
import { startHttp } from "./http-server.js";
import { startRegistry } from "./registry.js";

/** A plain HTTP agent. What `answer(input, response, request)` returns is sent as JSON, unless it is undefined. */
export async function startHttpAgent(answer = (input) => ({ echo: input }), port = 0) {
  const inputs = [];
  const server = await startHttp(async (request, response) => {
    const input = await json(request);
    inputs.push(input);
    const output = await answer(input, response, request);
    if (output !== undefined)
      response.setHeader("content-type", "application/json").end(JSON.stringify(output));
  }, port);
  return { ...server, inputs };
}

export const answeringWith = (status) => (_input, response) => void response.writeHead(status).end("no");
export const hangingUp = (_input, response) => void response.destroy();
export const neverAnswering = () => undefined;

/** A client that is closed when the test ends. */
export function caller(options) {
  const pages = new Huangye({ onWarning: () => {}, ...options });
  onTestFinished(() => pages.close());
  return pages;
}

/** A registry with the publishers alice and bob. `offer` registers an instance of alice's "worker". */
export async function startMarket() {
  const registry = await startRegistry();
  const [alice, bob] = [
    await registry.clientFor("alice", "publisher"),
    await registry.clientFor("bob", "publisher"),
  ];
  const token = await registry.tokenFor("me", "reader");
  return {
    ...registry,
    alice,
    bob,
    token,
    client: (options = {}) => caller({ url: registry.url, token, ...options }),
    offer: async ({ url }, spec = {}) => (await alice.register(manifest("worker", { url, ...spec }))).agent,
  };
}

/** The error that a promise rejects with. */
export const errorOf = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected an error, but got ${JSON.stringify(value)}`)),
    (error) => error,
  );
