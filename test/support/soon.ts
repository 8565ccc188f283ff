import { expect } from "vitest";

/** `expect`, tried again until it holds. The wait is generous, as no test measures speed. */
export const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });
