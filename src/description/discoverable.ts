const WORD = "discoverable";
const MOST_TYPOS = 2;

/** Whether a key that nobody reads was probably meant to hide the agent. */
export function resemblesDiscoverable(key: string): boolean {
  if (key.length > 2 * WORD.length) return false;
  const letters = key.normalize("NFKC").toLowerCase().replace(/\P{L}/gu, "");
  return /discoverab|可被?发现/.test(letters) || isWithinEdits(letters, WORD, MOST_TYPOS);
}

function isWithinEdits(one: string, other: string, edits: number): boolean {
  if (Math.abs(one.length - other.length) > edits) return false;
  if (one === "" || other === "") return true;
  const [rest, otherRest] = [one.slice(1), other.slice(1)];
  if (one[0] === other[0]) return isWithinEdits(rest, otherRest, edits);
  return (
    isWithinEdits(rest, otherRest, edits - 1) ||
    isWithinEdits(rest, other, edits - 1) ||
    isWithinEdits(one, otherRest, edits - 1)
  );
}
