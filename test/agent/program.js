// An agent for `huangye run` to start: `program.js PORT`. Lines on standard input steer it.
import { createServer } from "node:http";
import { createInterface } from "node:readline";

let status = 503;
createServer((_, response) => response.writeHead(status).end()).listen(Number(process.argv[2]), "127.0.0.1");
console.log(`started with the token ${process.env.HUANGYE_TOKEN}`);

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, async () => {
    const listing = await fetch(`${process.env.HUANGYE_URL}/v1/agents`).then((response) => response.json());
    console.log(`${signal} while ${listing.agents?.length} listed`);
    process.exit(5);
  });
}

for await (const line of createInterface(process.stdin)) {
  if (line === "crash") process.kill(process.pid, "SIGKILL");
  status = Number(line);
}
// Its input ends with the test.
process.exit();
