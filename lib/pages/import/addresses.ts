import { plural } from "../../base/words";
import type { Scope } from "../../urls/scope";
import { isPlainlyAddress, parseTypedUrl, tidyAddress } from "../input/typed-url";
import { ADDRESS_HEADINGS, type Row, type Sheet } from "./sheet";

/** A piece of an imported list that may be a URL. */
export interface Item {
  /** "Line 7". */
  place: string;
  text: string;
  /** Set where the file itself shows that it is not to be taken. */
  refusal?: string;
}

const SAMPLE_ROWS = 200;
const HIDDEN_ROW = "This row is hidden or filtered out. To import it, show it and save the workbook again.";
const HIDDEN_SHEET = "This sheet is hidden. To import it, show it and save the workbook again.";

function headingRank(heading = ""): number {
  const rank = ADDRESS_HEADINGS.findIndex((name) => name.test(tidyAddress(heading)));
  return rank < 0 ? 0 : ADDRESS_HEADINGS.length - rank;
}

/**
 * Of the columns that hold addresses: the one whose heading says so, else the one with most of this site's, else the
 * leftmost.
 */
function addressColumn(scope: Scope, headings: Row[], sample: Row[]): number {
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  const columns = Array.from({ length: width }, (_, column) => {
    const cells = sample.map(({ cells }) => tidyAddress(cells[column] ?? ""));
    const kinds = cells.map((cell) => parseTypedUrl(scope, cell).kind);
    const holdsAny = kinds.some((kind) => kind !== "not-an-address");
    const rank = holdsAny ? Math.max(0, ...headings.map(({ cells }) => headingRank(cells[column]))) : -1;
    return {
      column,
      rank,
      weight: kinds.filter((kind) => kind === "page").length + cells.filter(isPlainlyAddress).length,
    };
  });
  return columns.sort((a, b) => b.rank - a.rank || b.weight - a.weight)[0]?.column ?? 0;
}

/** Several addresses may share a cell or a line. */
function splitAddresses(cell: string): string[] {
  const text = tidyAddress(cell);
  if (text.length > 1e6 || !/[\s,;]/.test(text)) return [text];
  return text
    .split(/\n|[,;](?=https?:\/\/)|\s(?=https?:\/\/|\/[^\s])/i)
    .map((piece) => tidyAddress(piece).replace(/[,;]$/, ""))
    .filter((piece) => piece !== "");
}

/** A sheet's candidate URLs, row by row. Every row that holds anything gives at least one item; a hidden sheet, one in all. */
export function* itemsOf(scope: Scope, { place, rows, hiddenName }: Sheet): Generator<Item> {
  if (hiddenName !== undefined) {
    if (rows.length > 0)
      yield { place: `Sheet “${hiddenName}”`, text: plural(rows.length, "row"), refusal: HIDDEN_SHEET };
    return;
  }
  const holdsAddress = ({ cells }: Row): boolean =>
    cells.some((cell) => splitAddresses(cell).some((text) => parseTypedUrl(scope, text).kind !== "not-an-address"));
  const start = rows.slice(0, SAMPLE_ROWS);
  const named = start.findIndex(({ cells }) => cells.some((cell) => headingRank(cell) > 0));
  const firstPlain = start.findIndex(({ cells }) => cells.some((cell) => isPlainlyAddress(tidyAddress(cell))));
  // A title row may itself hold the site's URL, so the data starts after the row of column names, if there is one.
  const hasNames =
    named >= 0 && !start.slice(named, named + 1).some(holdsAddress) && (firstPlain < 0 || named < firstPlain + 3);
  const first = hasNames ? named + 1 : Math.max(0, start.findIndex(holdsAddress));
  const headings = rows.slice(0, first);
  const column = addressColumn(scope, headings, rows.slice(first, first + SAMPLE_ROWS));
  const hasColumns = headings.some(({ cells }) => cells.filter((cell) => cell.trim() !== "").length > 1);

  for (const [index, { number, cells, hidden }] of rows.entries()) {
    const at = `${place} ${number}`;
    const filled = cells.map(tidyAddress).filter((cell) => cell !== "");
    if (index < first) {
      yield { place: at, text: filled.join(" | "), refusal: "This was read as a title or a row of column names." };
      continue;
    }
    const offered = !hasColumns && filled.every(isPlainlyAddress) ? filled : [cells[column] ?? ""];
    const texts = offered.flatMap(splitAddresses).filter((text) => text !== "");
    if (texts.length === 0) yield { place: at, text: filled.join(" | "), refusal: "The column of URLs is empty here." };
    for (const text of texts) yield { place: at, text, refusal: hidden ? HIDDEN_ROW : undefined };
  }
}
