import { chmodSync, cpSync } from "node:fs";

// /docs must work offline, and these three files are all that it needs of a 13 MB package.
for (const file of ["swagger-ui-bundle.js", "swagger-ui.css", "LICENSE"]) {
  cpSync(`node_modules/swagger-ui-dist/${file}`, `dist/server/swagger-ui/${file}`);
}
chmodSync("dist/cli/main.js", 0o755);
