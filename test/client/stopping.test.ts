import { expect, it } from "vitest";
import { caller, errorOf, startHttpAgent, startMarket } from "../support/callees.js";
import { codeOf } from "../support/cards.js";
import { startHttp } from "../support/http-server.js";

it.each([
  ["call", (pages, options) => pages.call("work", {}, options)],
  ["ask", (pages, options) => pages.ask("work", options)],
  ["send", (pages, options) => pages.send(codeOf("worker"), "work", options)],
])("a signal stops %s while it waits for the registry", async (_, request) => {
  const stop = new AbortController();
  const { url } = await startHttp(() => stop.abort(new Error("enough")));
  const error = await errorOf(request(caller({ url, registryTimeout: 5000 }), { signal: stop.signal }));
  expect(error.message).toBe("enough");
});

it("a closed client says so, and not that the request may have arrived", async () => {
  const { client, offer } = await startMarket();
  const agent = await startHttpAgent();
  await offer(agent);
  const pages = client();
  await pages.call("work");
  await pages.close();
  expect(await errorOf(pages.call("work"))).toMatchObject({
    code: "invalid_request",
    message: "This client is closed.",
  });
  expect(agent.inputs).toHaveLength(1);
});
