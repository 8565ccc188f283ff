import stringWidth from "string-width";
import { oneLine, print } from "./output.js";

const MAX_CELL_CHARACTERS = 60;

function fit(text: string): string {
  const characters = [...oneLine(text)];
  if (characters.length <= MAX_CELL_CHARACTERS) return characters.join("");
  return `${characters.slice(0, MAX_CELL_CHARACTERS - 1).join("")}…`;
}

/** Prints rows under their keys, in columns that stay aligned with Chinese text. */
export function printTable(rows: Record<string, string | number | undefined>[]): void {
  const headings = Object.keys(rows[0] ?? {});
  const lines = [
    headings.map((heading) => heading.toUpperCase()),
    ...rows.map((row) => headings.map((heading) => fit(String(row[heading] ?? "")) || "-")),
  ];
  const widths = headings.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, stringWidth(line[column] ?? "")), 0),
  );
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell));
  print(lines.map((line) => line.map(pad).join("  ").trimEnd()).join("\n"));
}
