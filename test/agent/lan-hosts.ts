import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { onTestFinished } from "vitest";
import { program } from "../support/needs.js";
import { scratchHome } from "../support/serve-process.js";
import { soon } from "../support/soon.js";
import { startProcess } from "./support.js";

const { path: ipProgram = "ip" } = program("ip");
const ip = (line) => execFileSync(ipProgram, line.split(" "), { stdio: "pipe" });
const newName = () => `huangye-${randomBytes(4).toString("hex")}`;

function canMakeNamespaces() {
  try {
    const name = newName();
    ip(`netns add ${name}`);
    ip(`netns delete ${name}`);
    return true;
  } catch {
    return false;
  }
}

export const namespaces = {
  what: "iproute2 with the right to make network namespaces",
  present: canMakeNamespaces(),
};

/** Two hosts joined by a cable and to nothing else, so that no multicast leaves the test. Neither has a gateway. */
export async function twoHosts() {
  const names = [newName(), newName()];
  for (const name of names) {
    ip(`netns add ${name}`);
    onTestFinished(() => void ip(`netns delete ${name}`));
  }
  ip(`-n ${names[0]} link add lan type veth peer name lan netns ${names[1]}`);
  const hosts = names.map((name, index) => {
    const address = `10.185.0.${index + 1}`;
    ip(`-n ${name} address add ${address}/24 dev lan`);
    for (const link of ["lo", "lan"]) ip(`-n ${name} link set ${link} up`);
    return {
      address,
      setLink: (state) => ip(`-n ${name} link set lan ${state}`),
      start: (command) => startProcess([ipProgram, "netns", "exec", name, ...command], scratchHome()),
    };
  });
  for (const name of names) await soon(() => String(ip(`-n ${name} link show lan`))).toContain("state UP");
  return hosts;
}
