/** Words that real cards write in place of a media type. */
const looseWords = new Map([
  ["*", "*/*"],
  ["any", "*/*"],
  ["text", "text/*"],
  ["image", "image/*"],
  ["audio", "audio/*"],
  ["video", "video/*"],
  ["data", "application/json"],
  ["json", "application/json"],
]);

/** Whether some content could be of both types. */
export function typesMatch(offered: string, wanted: string): boolean {
  const [type, subtype] = split(offered);
  const [wantedType, wantedSubtype] = split(wanted);
  return agree(type, wantedType) && agree(subtype, wantedSubtype);
}

function split(mediaType: string): [type: string, subtype: string] {
  const essence = (mediaType.split(";", 1)[0] ?? "").trim().toLowerCase();
  const [first = "", second] = (looseWords.get(essence) ?? essence).split("/");
  // Any other bare word, such as `csv` or `pdf`, is a subtype.
  return second === undefined ? ["*", first] : [first, second];
}

function agree(one: string, other: string): boolean {
  return one === other || one === "*" || other === "*";
}
