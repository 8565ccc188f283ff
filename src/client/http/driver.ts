import type { PlainReply } from "../../network/network.js";
import { basePathOf } from "../../network/well-known.js";
import type { Driver, Operation } from "../calling/driver.js";
import { rejection, Unfit, unsuitable } from "../calling/failure.js";
import { chooseOperation, inputFor } from "../calling/input.js";
import { type Part, parseJson } from "../calling/parts.js";

/** Plain HTTP: a skill is a path that takes JSON by POST. */
export const httpDriver: Driver = {
  async send(line, { parts, path }, signal) {
    const { agent, skillId } = line.target;
    const operation = chooseOperation(agent.description.skills, skillId, parts);
    const url = urlFor(line.url, path ?? pathOf(operation));
    const reply = await line.postJson(url, inputFor(operation, parts), signal);
    if (reply.status >= 200 && reply.status < 300) {
      return { state: "completed", parts: partsOf(reply), operation };
    }
    throw rejection(`HTTP ${reply.status} ${reply.body.toString()}`.trim(), { httpStatus: reply.status });
  },
};

function pathOf({ path, skillId }: Operation): string {
  return path ?? `/${encodeURIComponent(skillId)}`;
}

/** The path is put under the address, so an agent behind a gateway's prefix stays there. */
function urlFor(address: string, path: string): URL {
  const base = new URL(address);
  const prefix = `${base.origin}${basePathOf(base)}/`;
  const url = new URL(prefix + path.replace(/^\//, ""));
  if (URL.canParse(path) || path.startsWith("//") || !url.href.startsWith(prefix)) {
    throw new Unfit(unsuitable(`would be left by the path ${path}`, "Give a path under its address."));
  }
  if (base.search) url.search = url.search ? `${base.search}&${url.search.slice(1)}` : base.search;
  return url;
}

function partsOf({ mediaType, body }: PlainReply): Part[] {
  if (body.length === 0) return [];
  const isJson = /[/+]json$/.test(mediaType);
  if (!isJson && mediaType && !mediaType.startsWith("text/")) {
    return [{ base64: body.toString("base64"), mediaType }];
  }
  const text = body.toString().replace(/^\uFEFF/, "");
  // Small servers often leave the type out.
  const data = isJson || !mediaType ? parseJson(text) : undefined;
  if (data === undefined && isJson) throw new Error("its answer is not the JSON that it claims to be");
  return [data === undefined ? { text } : { data }];
}
