import characterPairs from "opencc-js/dict/TSCharacters";

// One code unit for another, so that a typed array can hold the table. The pairs left out are very rare.
const simplified = new Uint16Array(0x10000);
for (const pair of characterPairs.split("|")) {
  if (pair[1] === " " && pair.length === 3) simplified[pair.charCodeAt(0)] = pair.charCodeAt(2);
}

const BEYOND_ASCII = /[^\0-\x7f]/;

/** Makes full-width characters plain and Traditional ones Simplified. Letter case stays, for `camelCase`. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  const plain = text.normalize("NFKC");
  let folded = "";
  let copied = 0;
  for (let index = 0; index < plain.length; index++) {
    const code = simplified[plain.charCodeAt(index)];
    if (!code) continue;
    folded += plain.slice(copied, index) + String.fromCharCode(code);
    copied = index + 1;
  }
  return folded + plain.slice(copied);
}

/** The form in which two spellings of one name are equal. */
export function foldName(name: string): string {
  return fold(name)
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}
