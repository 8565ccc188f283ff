import { readdirSync, readFileSync } from "node:fs";
import { AgentCard } from "@a2a-js/sdk";
import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import { ClientFactory as OlderClientFactory } from "a2a-sdk-0.3/client";
import { expect, it } from "vitest";
import { Description } from "../../src/description/model.js";
import { readDocument } from "../../src/description/read.js";
import { writeDocument } from "../../src/description/write.js";
import { describeWith, shared, sharedPath } from "../support/needs.js";
import { refusalOf } from "./documents.js";

const refused = {
  "a2a/apicurio-invalid-capabilities.json": "/capabilities/streaming",
  "a2a/apicurio-invalid-modes.json": "/defaultInputModes/0",
  "mcp/azure.json": "placeholder",
  "mcp/fabric.json": "placeholder",
  "mcp/registry-publisher-template.json": "placeholder",
  "mcp/seed-blank.json": "/name",
};

const textOf = (file) => readFileSync(sharedPath(`samples/${file}`), "utf8");

const samples = (folders = ["gbz185", "manifest", "a2a", "mcp", "acs"]) =>
  folders
    .flatMap((folder) => readdirSync(sharedPath(`samples/${folder}`)).map((name) => `${folder}/${name}`))
    .filter((file) => /\.(json|yaml)$/.test(file) && !(file in refused))
    .map((file) => ({ file, ...readDocument(textOf(file)) }));

describeWith(shared, "real documents", () => {
  it("refuses only those that are wrong on purpose, blank or templates", () => {
    for (const [file, cause] of Object.entries(refused))
      expect(refusalOf(textOf(file)).message).toContain(cause);
  });

  it("recognises each, and gives a sound description that reads back whole", () => {
    for (const { file, format, description } of samples()) {
      expect(format, file).toMatch(file.split("/")[0]);
      expect(Description.parse(JSON.parse(JSON.stringify(description))), file).toStrictEqual(description);
      expect(readDocument(description).description, file).toEqual(description);
    }
  });

  it("finds an address that is only in supportedInterfaces", () => {
    const text = textOf("a2a/samples-adk-skills-agent.json");
    expect(readDocument(text).description.accessAddress).toBe(JSON.parse(text).supportedInterfaces[0].url);
  });

  it("writes each as a manifest that loses nothing", () => {
    for (const sample of samples()) {
      const { document, warnings } = writeDocument(sample, "manifest");
      expect(warnings, sample.file).toEqual([]);
      expect(readDocument(document).description, sample.file).toEqual(sample.description);
    }
  });

  it("writes MCP and ACS documents in their own formats, losing at most a long description", () => {
    for (const sample of samples(["mcp", "acs"])) {
      const { warnings } = writeDocument(sample, sample.format);
      expect(
        warnings.filter(({ pointer }) => pointer !== "/description"),
        sample.file,
      ).toEqual([]);
    }
  });

  it.each(["a2a", "a2a-0.3", "a2a-0.2"])("writes %s cards that the official SDKs accept", async (format) => {
    const legacyCompat = { enabled: true };
    const transports = [
      new JsonRpcTransportFactory({ legacyCompat }),
      new RestTransportFactory({ legacyCompat }),
    ];
    for (const sample of samples(["gbz185", "a2a"]).filter(({ description }) => description.accessAddress)) {
      const { document } = writeDocument(sample, format);
      const cardResolver = new DefaultAgentCardResolver({
        legacyCompat,
        fetchImpl: async () => Response.json(document),
      });
      const client = await new ClientFactory({ transports, cardResolver }).createFromUrl("http://127.0.0.1");
      expect(client, sample.file).toHaveProperty("sendMessage");
      if (format === "a2a") {
        // A field that the SDK does not know would vanish here, and the description with it.
        const again = readDocument(AgentCard.toJSON(AgentCard.fromJSON(document))).description;
        expect(again, sample.file).toEqual(readDocument(document).description);
      } else {
        expect(await new OlderClientFactory().createFromAgentCard(document), sample.file).toHaveProperty(
          "sendMessage",
        );
      }
    }
  });
});
