export type Cell = string | number | null;

/** Tells Excel that the file is UTF-8. */
export const BOM = "\ufeff";

/**
 * Guards against CSV injection with an apostrophe before anything that a spreadsheet would run as a formula. Text after
 * a semicolon, tab or line break counts too: a spreadsheet that splits there ignores the quotation marks.
 */
function escapeFormulas(text: string): string {
  return text.replace(/(?<=^|[;\t\r\n])(?=[\s"\p{Cf}]{0,20}[=+\-@＝＋－＠]|[\s"\p{Cf}]{20})/gu, "'");
}

export function csvLine(cells: Cell[]): string {
  const written = cells.map((cell) =>
    typeof cell === "string" ? `"${escapeFormulas(cell).replaceAll('"', '""')}"` : (cell ?? ""),
  );
  return `${written.join(",")}\r\n`;
}

export function isoTime(time: number | null): Cell {
  return time === null ? null : new Date(time).toISOString().replace(/\.\d+/, "");
}
