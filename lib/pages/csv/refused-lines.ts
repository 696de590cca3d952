import { refusedLines } from "../import/imports";
import { BOM, csvLine } from "./format";

const LINES_PER_CHUNK = 2000;

/** Every line of an import that was not taken, and why. */
export async function* refusalsCsv(siteId: number, importId: number): AsyncGenerator<string> {
  const lines = [BOM + csvLine(["Where", "Text", "Why it was not taken"])];
  for (const { place, text, refusal } of await refusedLines(siteId, importId)) {
    if (lines.push(csvLine([place, text, refusal])) >= LINES_PER_CHUNK) yield lines.splice(0).join("");
  }
  yield lines.join("");
}
