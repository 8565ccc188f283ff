import { asObject } from "../../description/json-value.js";
import type { JsonObject } from "../../description/model.js";

/** The names of a skill's inputs. */
export function inputWordsOf(schema: JsonObject | undefined): string[] {
  return schema ? Object.keys(asObject(schema.properties)) : [];
}

/** Those names, with what the schema says of each. */
export function inputTextsOf(schema: JsonObject | undefined): string[] {
  if (!schema) return [];
  return Object.entries(asObject(schema.properties)).flatMap(([name, property]) => {
    const { title, description } = asObject(property);
    return [name, title, description].filter((text) => typeof text === "string");
  });
}
