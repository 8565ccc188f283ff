import { onTestFinished } from "vitest";
import { RegistryClient } from "../../src/client/registry-client.js";
import { serve } from "../../src/server/index.js";

/** A real server on a free port, closed when the test ends. It contacts no agent unless `probes` says so. */
export async function startRegistry(options = {}) {
  const server = await serve({
    data: ":memory:",
    port: 0,
    logLevel: "silent",
    probes: false,
    model: "none",
    ...options,
  });
  onTestFinished(() => server.close());
  const { localUrl: url, adminToken } = server;
  const admin = new RegistryClient({ url, token: adminToken });
  const tokenFor = async (name, role, extra = {}) =>
    (await admin.request("createToken", { name, role, ...extra })).token;
  return {
    server,
    url,
    admin,
    adminToken,
    tokenFor,
    anonymous: new RegistryClient({ url, token: "" }),
    clientFor: async (name, role, extra = {}) =>
      new RegistryClient({ url, token: await tokenFor(name, role, extra) }),
    /** A plain request, by default as the administrator. */
    http: (path, { token = adminToken, headers = {}, ...init } = {}) =>
      fetch(url + path, {
        ...init,
        headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      }),
  };
}
