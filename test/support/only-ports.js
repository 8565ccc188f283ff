// Preloaded into a command under test, which can then connect only to the loopback ports in ONLY_PORTS.
import dns from "node:dns";
import { syncBuiltinESMExports } from "node:module";
import { Socket } from "node:net";

const ports = process.env.ONLY_PORTS.split(",");
const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  const [{ host, port }] = args.flat();
  if (host === "127.0.0.1" && ports.includes(String(port))) return connect.apply(this, args);
  throw new Error(`the test forbids ${host}:${port}`);
};
dns.promises.lookup = (host) => Promise.reject(new Error(`the test forbids ${host}`));
syncBuiltinESMExports();
