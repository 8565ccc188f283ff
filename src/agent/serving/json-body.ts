import { HuangyeError } from "../../errors.js";

/** Stops reading as soon as the body is known to be too large. An empty one counts as an empty object. */
export async function readJson({ headers, body }: Request, maxBytes: number): Promise<unknown> {
  const enforce = (bytes: number) => {
    if (bytes > maxBytes)
      throw new HuangyeError("limit_exceeded", `The limit is ${maxBytes} bytes of input.`);
  };
  enforce(Number(headers.get("content-length")));
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let text = "";
  let bytes = 0;
  try {
    // Cancelling would close the connection before the refusal is sent.
    for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
      bytes += chunk.byteLength;
      enforce(bytes);
      text += decoder.decode(chunk, { stream: true });
    }
    return JSON.parse(text + decoder.decode() || "{}");
  } catch (error) {
    throw error instanceof HuangyeError
      ? error
      : new HuangyeError("invalid_request", "The body is not JSON in UTF-8.");
  }
}
