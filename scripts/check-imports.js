// Fails when a folder of src/ imports one that it may not. docs/architecture.md explains the direction.
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const domains = ["description", "identity", "registry", "discovery"];
const mayImport = {
  description: [],
  network: [],
  identity: ["description"],
  registry: ["description", "network", "identity"],
  discovery: domains,
  storage: ["registry", "discovery"],
  embedding: ["network", "discovery"],
  "api/contracts": domains,
  "api/handlers": [...domains, "api/contracts"],
  server: [...domains, "network", "storage", "embedding", "api/contracts", "api/handlers"],
  client: [...domains, "network", "api/contracts"],
  agent: [...domains, "network", "api/contracts", "client"],
  demo: ["description", "network", "server", "client"],
  cli: [...domains, "network", "embedding", "api/contracts", "server", "client", "agent", "demo"],
};

const root = process.argv[2] ?? "src";
const layerOf = (path) => Object.keys(mayImport).find((layer) => path.startsWith(`${layer}/`));

function faultsIn(file) {
  const layer = layerOf(file);
  if (!layer && file.includes("/")) return [`${file}: its folder is not in scripts/check-imports.js`];
  if (file === "index.ts") return [];
  return [...readFileSync(`${root}/${file}`, "utf8").matchAll(/(?:from |import ?\(?)"(\.[^"]+)"/g)]
    .map(([, specifier]) => layerOf(posix.join(posix.dirname(file), specifier)))
    .filter((target) => target && target !== layer && !mayImport[layer]?.includes(target))
    .map((target) => `${file}: may not import ${target}`);
}

const faults = readdirSync(root, { recursive: true })
  .map((file) => file.replaceAll("\\", "/"))
  .filter((file) => file.endsWith(".ts"))
  .flatMap(faultsIn);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
