// One instance of an agent, in a process of its own. It notes each call in a file before it answers.
import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { serveCapabilities } from "huangye";

const [manifest, journal] = process.argv.slice(2);

async function answer({ ticket }) {
  appendFileSync(journal, `${ticket} ${process.pid}\n`);
  await sleep(40);
  return { ticket, pid: process.pid };
}

await serveCapabilities(
  manifest,
  { read: answer, charge: answer },
  { port: 0, host: "127.0.0.1", onWarning() {} },
);
console.log("ready");
