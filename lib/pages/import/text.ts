import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { KIB } from "../../base/limits";
import { isPlainlyAddress, tidyAddress } from "../input/typed-url";
import { ADDRESS_HEADINGS, type Row, unreadable } from "./sheet";

const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_LINES = 200;
const CHUNK = 64 * KIB;
const LENIENT: Options = { relax_quotes: true, relax_column_count: true, ltrim: true, record_delimiter: "\n" };
/**
 * Tab-separated text has no quoting, so a quotation mark is a character like any other. Spreadsheets do quote a cell
 * that holds a line break, and such a cell is whole, holds no tab and doubles its own quotation marks.
 */
const TAB_CELL = /(?:"((?:[^"\t]|""){0,32767})"|([^\t\n]*))(\t|\n|$)/gy;

/** A number, a date or an empty cell. */
const FIGURE = /^[\d.,:/%+-]*$/;

const isHeading = (cell: string): boolean => ADDRESS_HEADINGS.some((name) => name.test(tidyAddress(cell)));

/**
 * Scores a delimiter: how many sample rows agree on a number of columns, or 0 if it does not split the rows with URLs.
 */
function agreement(sample: string, delimiter: string): number {
  const rows: string[][] = parseAll(sample, {
    ...LENIENT,
    delimiter,
    quote: delimiter !== "\t" && '"',
    skip_records_with_error: true,
  });
  const divided = rows.filter((cells) => cells.length > 1);
  const named = divided.some((cells) => cells.some(isHeading));
  const withAddress = rows.filter((cells) => cells.some((cell) => cell.includes("/")));
  const undivided = withAddress.filter((cells) => cells.length === 1).length;
  // No address holds a tab, but some do hold commas and semicolons.
  if (!named && delimiter !== "\t" && undivided * 5 >= withAddress.length) return 0;
  const widths = divided.map(({ length }) => length);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

/** Whether the delimiter is part of the addresses of a list with one column, as in `/map/1,2` or `/a;old`. */
function isInAddresses(sample: string[], delimiter: string, isKnownPage: (text: string) => boolean): boolean {
  const holding = sample.filter((line) => line.includes(delimiter));
  if (holding.some(isKnownPage)) return true;
  const isOneAddress = (line: string): boolean => isPlainlyAddress(line) && !/\s/.test(line.trim());
  if (!holding.every(isOneAddress)) return false;
  if (isHeading(sample[0] ?? "")) return true;
  if (delimiter !== ";") return false;
  // With no heading, only several pages of the site that are followed by figures alone show that it is a table.
  const isPageWithFigures = ([address = "", ...cells]: string[]): boolean =>
    cells.every((cell) => FIGURE.test(cell)) && isKnownPage(address);
  return holding.filter((line) => isPageWithFigures(line.trim().split(delimiter))).length < 2;
}

function findDelimiter(lines: string[], isKnownPage: (text: string) => boolean): string | undefined {
  const sample = lines.filter((line) => line.trim() !== "").slice(0, SAMPLE_LINES);
  const scores = DELIMITERS.map((delimiter) => {
    const inAddresses = delimiter !== "\t" && isInAddresses(sample, delimiter, isKnownPage);
    return inAddresses ? 0 : agreement(sample.map((line) => line.slice(0, 8 * KIB)).join("\n"), delimiter);
  });
  const best = Math.max(...scores);
  return best > 0 ? DELIMITERS[scores.indexOf(best)] : undefined;
}

async function* inChunks(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK) {
    yield bytes.subarray(at, at + CHUNK);
    await nextTurn();
  }
}

async function readTabs(text: string, keep: (cells: string[]) => void): Promise<void> {
  let cells: string[] = [];
  let chunkEnd = CHUNK;
  for (const { 1: quoted, 2: plain = "", 3: end, index } of text.matchAll(TAB_CELL)) {
    cells.push(quoted?.replaceAll('""', '"') ?? plain);
    if (end === "\t") continue;
    keep(cells);
    cells = [];
    if (index < chunkEnd) continue;
    chunkEnd = index + CHUNK;
    await nextTurn();
  }
}

async function readTable(text: string, delimiter: string): Promise<Row[]> {
  const rows: Row[] = [];
  let number = 1;
  const keep = (cells: string[]): null => {
    if (cells.some((cell) => cell.trim() !== "")) rows.push({ number, cells });
    number += cells.join("").split("\n").length;
    return null;
  };
  const badQuote = (line: number, cause?: unknown): Error => {
    const message = `A quotation mark on line ${line} is never closed, or is followed by stray text.`;
    return unreadable(message, "Correct that line, or save the file as CSV again from the spreadsheet.", cause);
  };
  if (delimiter === "\t") return readTabs(text, keep).then(() => rows);
  try {
    await Readable.from(inChunks(Buffer.from(text)))
      .pipe(parse({ ...LENIENT, delimiter, on_record: keep }))
      .toArray();
  } catch (error) {
    throw error instanceof CsvError ? badQuote(number, error) : error;
  }
  // The parser leaves the opening mark on a cell that it could not close properly, which may have swallowed whole rows.
  const hasSwallowed = (cell: string): boolean =>
    cell.startsWith('"') && cell.includes("\n") && cell.includes("/", cell.indexOf("\n"));
  const runOn = rows.find(({ cells }) => cells.some(hasSwallowed));
  if (runOn) throw badQuote(runOn.number);
  return rows;
}

/** The rows of a plain list, or of a table with tabs, semicolons, commas or bars between its cells. */
export async function readText(decoded: string, isKnownPage: (text: string) => boolean): Promise<Row[]> {
  const text = decoded.replace(/\r+\n|[\r\u2028]/g, "\n").replace(/\p{Cc}+$/u, "");
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw unreadable(
      `This file is not a list of URLs, or is damaged: line ${line} holds binary data.`,
      "Upload text, CSV, an Excel workbook (.xlsx) or a sitemap.",
    );
  }
  const declared = /^"?sep=(.)"?\n/i.exec(text)?.[1];
  const delimiter = declared ?? findDelimiter(text.split("\n", 10 * SAMPLE_LINES), isKnownPage);
  if (delimiter) return readTable(text, delimiter);
  const rows: Row[] = [];
  for (const [index, line] of text.split("\n").entries()) {
    if (line.trim() !== "") rows.push({ number: index + 1, cells: [line] });
  }
  return rows;
}
