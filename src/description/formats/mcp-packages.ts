/** The parts of `server.json` that say how to run a server, brought from any earlier schema to the current one. */
import type { Fields } from "../fields.js";
import { compact, unlessEmpty } from "../json-value.js";
import type { JsonObject } from "../model.js";

/** A header, an environment variable, an argument or a variable in one of those. */
export interface Input extends JsonObject {
  name?: string;
  description?: string;
  value?: string;
  isRequired?: boolean;
  isSecret?: boolean;
}

export function readInputs(parent: Fields, key: string): Input[] | undefined {
  return unlessEmpty(parent.children(key).map(readInput));
}

export function readVariables(parent: Fields): Record<string, Input> | undefined {
  const map = parent.section("variables");
  return unlessEmpty(Object.fromEntries(map.names().map((name) => [name, readInput(map.section(name))])));
}

function readInput(fields: Fields): Input {
  return compact({
    type: fields.text("type"),
    name: fields.text("name"),
    description: fields.text("description"),
    value: fields.code("value"),
    valueHint: fields.text("valueHint"),
    default: fields.code("default"),
    placeholder: fields.text("placeholder"),
    format: fields.text("format"),
    choices: unlessEmpty(fields.texts("choices")),
    isRequired: fields.flag(fields.either("isRequired", "required")),
    isSecret: fields.flag("isSecret"),
    isRepeated: fields.flag("isRepeated"),
    variables: readVariables(fields),
  });
}

/** A package that names nothing to install is reported and left out. */
export function readPackages(document: Fields): JsonObject[] {
  return document
    .children("packages")
    .map(readPackage)
    .filter(({ identifier }) => identifier);
}

function readPackage(fields: Fields): JsonObject {
  const typeKey = fields.either("registryType", "registry_name");
  const identifierKey = fields.either("identifier", "name");
  fields.expect(typeKey, identifierKey, "transport");
  const registryType = fields.text(typeKey) ?? "unknown";
  return compact({
    registryType: registryType === "docker" ? "oci" : registryType,
    registryBaseUrl: fields.link("registryBaseUrl"),
    identifier: fields.text(identifierKey),
    version: fields.code("version"),
    fileSha256: fields.text("fileSha256"),
    runtimeHint: fields.text("runtimeHint"),
    transport: fields.json("transport") ?? { type: "stdio" },
    runtimeArguments: readInputs(fields, "runtimeArguments"),
    packageArguments: readInputs(fields, "packageArguments"),
    environmentVariables: readInputs(fields, "environmentVariables"),
  });
}
