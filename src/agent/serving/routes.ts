import { unescape as percentDecode } from "node:querystring";
import { HuangyeError } from "../../errors.js";

type Method = "GET" | "POST";
type Answer = (request: Request) => Response | Promise<Response>;

/** One spelling for a path, whether it comes from a document or a request. */
function canonical(path: string): string {
  const segments = percentDecode(path.replace(/[?#].*/, "")).split("/");
  return segments.map((segment) => segment && `/${segment}`).join("");
}

/** Exact paths, with or without the path of the agent's address, which a proxy may or may not strip. */
export class Routes {
  readonly #answers = { GET: new Map<string, Answer>(), POST: new Map<string, Answer>() };
  readonly #bases: string[];

  constructor(base: string) {
    this.#bases = ["", canonical(base)];
  }

  add(method: Method, path: string, answer: Answer): void {
    if (method === "POST" && this.#answers.POST.has(canonical(path))) {
      throw new HuangyeError("invalid_document", `Two capabilities have the path ${path}.`);
    }
    this.#answers[method].set(canonical(path), answer);
  }

  /** Throws `not_found` or `method_not_allowed`. */
  find({ method, url }: Request): Answer {
    const path = canonical(new URL(url).pathname);
    const paths = this.#bases.filter((base) => path.startsWith(base)).map((base) => path.slice(base.length));
    const under = (table: Map<string, Answer>) => paths.map((each) => table.get(each)).find(Boolean);
    const [get, post] = [under(this.#answers.GET), under(this.#answers.POST)];
    const answer = { GET: get, HEAD: get, POST: post }[method];
    if (answer) return answer;
    if (get || post) throw new HuangyeError("method_not_allowed", `Use ${post ? "POST" : "GET"} here.`);
    throw new HuangyeError("not_found", "There is nothing at this path. /info lists the capabilities.");
  }
}
