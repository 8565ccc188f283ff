/** Where an A2A agent keeps its card: since 0.3, and before. */
export const CARD_PATHS = ["/.well-known/agent-card.json", "/.well-known/agent.json"];

/** Where a GB/Z 185.5 host lists its agents. */
export const AGENT_LIST_PATH = "/.well-known/agents";

export function isBareOrigin(url: URL): boolean {
  return url.pathname === "/" && !url.search;
}

/** The URL's path without a closing slash, so that of a bare origin is empty. */
export function basePathOf(url: URL): string {
  return url.pathname.replace(/\/+$/, "");
}

export function cardUrlsUnder(base: URL): string[] {
  return CARD_PATHS.map((path) => base.origin + basePathOf(base) + path);
}

/** Where the card of the agent at this address may be: under the address, or else at its origin. */
export function cardUrlsFor(address: URL): string[] {
  return [...new Set([...cardUrlsUnder(address), ...cardUrlsUnder(new URL(address.origin))])];
}

export function isCardUrl(url: URL): boolean {
  return CARD_PATHS.some((path) => url.pathname.endsWith(path));
}
