import { posix } from "node:path";
import { isPlainlyAddress, tidyAddress } from "../input/typed-url";
import { type Element, readElements, unpack } from "./archive";
import { type Row, type Sheet, unreadable } from "./sheet";

type Parts = Map<string, Buffer>;

const WORKBOOK = "xl/workbook.xml";
/** Cells further right are not read, so that one stray cell cannot make every row huge. */
const WIDEST = 256;

/** The targets of a part's relationships, by id. */
async function relationsOf(parts: Parts, part: string): Promise<Map<string, string>> {
  const targets = new Map<string, string>();
  await readElements(parts.get(`${posix.dirname(part)}/_rels/${posix.basename(part)}.rels`), ({ attributes }) => {
    if (attributes.Id && attributes.Target) targets.set(attributes.Id, attributes.Target);
  });
  return targets;
}

/** The text of a run, but not the pronunciation that Japanese workbooks keep beside it. */
function runText({ name, parent, text }: Element): string {
  if (name !== "t" || parent === "rPh") return "";
  return text.replace(/_x([0-9a-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

async function sharedStrings(parts: Parts): Promise<string[]> {
  const strings: string[] = [];
  let text = "";
  await readElements(parts.get("xl/sharedstrings.xml"), (element) => {
    text += runText(element);
    if (element.name !== "si") return;
    strings.push(text);
    text = "";
  });
  return strings;
}

/** "C7" is column 2 of row 7. */
function cellAt(reference = ""): { column: number; row: number } | undefined {
  const [, letters, row] = /^([A-Z]{1,3})(\d+)/.exec(reference) ?? [];
  if (!letters) return undefined;
  return {
    column: [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
    row: Number(row),
  };
}

/** A cell that shows an address means that one, as its link may be left over from what it showed before. */
function preferLink(shown: string, link: string | undefined): string {
  return link && /^https?:/i.test(link) && !isPlainlyAddress(tidyAddress(shown)) ? link : shown;
}

async function readRows(parts: Parts, part: string, strings: string[]): Promise<Row[]> {
  const links = await relationsOf(parts, part);
  const rows = new Map<number, Row>();
  let cells: string[] = [];
  let column = -1;
  let number = 0;
  let value = "";
  let link: string | undefined;
  await readElements(parts.get(part), (element) => {
    const { name, attributes, text } = element;
    value += name === "v" ? text : runText(element);
    if (name === "f") link = /HYPERLINK\(\s*"([^"]+)"\s*[,;)]/i.exec(text)?.[1];
    else if (name === "c") {
      column = cellAt(attributes.r)?.column ?? column + 1;
      const shown = preferLink(attributes.t === "s" && value ? (strings[Number(value)] ?? "") : value, link);
      if (shown.trim() !== "" && column < WIDEST) cells[column] = shown;
      [value, link] = ["", undefined];
    } else if (name === "row") {
      number = Number(attributes.r) || number + 1;
      const hidden = attributes.hidden === "1" || attributes.hidden === "true";
      if (cells.length > 0) rows.set(number, { number, hidden, cells: Array.from(cells, (cell = "") => cell) });
      [cells, column] = [[], -1];
    } else if (name === "hyperlink") {
      const at = cellAt(attributes.ref);
      const linked = at && rows.get(at.row)?.cells;
      const shown = at && linked?.[at.column];
      if (shown) linked[at.column] = preferLink(shown, links.get(attributes.id ?? ""));
    }
  });
  return [...rows.values()];
}

/** The sheets of an .xlsx workbook. A linked cell stands for its link. */
export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  const parts = await unpack(
    bytes,
    /^xl[/\\](?:_rels[/\\])?(?:workbook|sharedStrings|worksheets[/\\].*)\.xml(?:\.rels)?$/i,
  );
  if (!parts.has(WORKBOOK)) {
    throw unreadable(
      "This file is an archive, but not an Excel workbook.",
      "Save the list as .xlsx or CSV, and upload that.",
    );
  }
  const targets = await relationsOf(parts, WORKBOOK);
  const found = new Map<string, { name: string; hidden: boolean }>();
  await readElements(parts.get(WORKBOOK), ({ name, attributes }) => {
    const target = targets.get(attributes.id ?? "");
    if (name !== "sheet" || !target) return;
    const sheet = { name: attributes.name ?? "", hidden: /hidden/i.test(attributes.state ?? "") };
    found.set(posix.resolve("/xl", target).slice(1).toLowerCase(), sheet);
  });
  const strings = await sharedStrings(parts);
  const isOnlyOne = [...found.values()].filter(({ hidden }) => !hidden).length === 1;
  const sheets: Sheet[] = [];
  for (const [part, { name, hidden }] of found) {
    const rows = await readRows(parts, part, strings);
    sheets.push({ place: isOnlyOne ? "Row" : `${name}, row`, rows, hiddenName: hidden ? name : undefined });
  }
  return sheets;
}
