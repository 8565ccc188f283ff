import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { describeWith, shared, sharedPath } from "../support/needs.js";
import { startRegistry } from "../support/registry.js";

/** Wrong on purpose, blank, or an unfilled template. */
const MAY_BE_REFUSED =
  /^(apicurio-(invalid|missing)-.*|seed-blank|registry-publisher-template|azure|fabric)\.json$/;

describeWith(shared, "real documents", () => {
  it.each(["gbz185", "manifest", "a2a", "mcp", "acs"])(
    "of %s register, read back and are found by name",
    async (format) => {
      const { admin } = await startRegistry();
      const files = readdirSync(sharedPath(`samples/${format}`)).filter((file) =>
        /\.(json|yaml)$/.test(file),
      );
      expect(files.length).toBeGreaterThan(2);
      for (const file of files) {
        const text = readFileSync(sharedPath(`samples/${format}/${file}`), "utf8");
        const { agent, errors } = await admin.register(text).catch((error) => error);
        if (!agent) {
          expect(file).toMatch(MAY_BE_REFUSED);
          expect(errors[0].pointer, file).toMatch(/^\/\w/);
          continue;
        }
        expect((await admin.document(agent.id, "original")).text, file).toBe(text);
        const found = await admin.search(agent.description.name);
        expect(
          found.flatMap(({ instances }) => instances.map(({ id }) => id)),
          file,
        ).toContain(agent.id);
        expect(found[0].agent.description.name.toLowerCase(), file).toBe(
          agent.description.name.toLowerCase(),
        );
      }
    },
  );
});
