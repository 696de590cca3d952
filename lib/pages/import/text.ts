import { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { KIB } from "../../base/limits";
import { ADDRESS_HEADINGS, type Row, unreadable } from "./sheet";

const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE_LINES = 200;
const CHUNK = 64 * KIB;
const LENIENT: Options = { relax_quotes: true, relax_column_count: true, ltrim: true, record_delimiter: "\n" };

/**
 * Scores a delimiter: how many sample rows agree on a number of columns, or 0 if it does not split the rows with URLs.
 */
function agreement(sample: string, delimiter: string): number {
  const rows: string[][] = parseAll(sample, { ...LENIENT, delimiter, skip_records_with_error: true });
  const divided = rows.filter((cells) => cells.length > 1);
  const named = divided.some((cells) => cells.some((cell) => ADDRESS_HEADINGS.some((name) => name.test(cell.trim()))));
  const withAddress = rows.filter((cells) => cells.some((cell) => cell.includes("/")));
  const undivided = withAddress.filter((cells) => cells.length === 1).length;
  // No address holds a tab, but some do hold commas and semicolons.
  if (!named && delimiter !== "\t" && undivided * 5 >= withAddress.length) return 0;
  const widths = divided.map(({ length }) => length);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
}

function findDelimiter(lines: string[], isKnownPage: (text: string) => boolean): string | undefined {
  const sample = lines.filter((line) => line.trim() !== "").slice(0, SAMPLE_LINES);
  const scores = DELIMITERS.map((delimiter) => {
    const inAddresses = delimiter !== "\t" && sample.some((line) => line.includes(delimiter) && isKnownPage(line));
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

async function readTable(text: string, delimiter: string): Promise<Row[]> {
  const rows: Row[] = [];
  let number = 1;
  const keep = (cells: string[]): null => {
    if (cells.some((cell) => cell.trim() !== "")) rows.push({ number, cells });
    number += cells.join("").split("\n").length;
    return null;
  };
  // Trimming would take a tab for padding, and shift the columns after an empty cell.
  const parser = parse({ ...LENIENT, delimiter, ltrim: delimiter !== "\t", on_record: keep });
  try {
    await Readable.from(inChunks(Buffer.from(text)))
      .pipe(parser)
      .toArray();
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const message = `A quotation mark on line ${number} is never closed, or is followed by stray text.`;
    throw unreadable(message, "Correct that line, or save the file as CSV again from the spreadsheet.", error);
  }
  return rows;
}

/** The rows of a plain list, or of a table with tabs, semicolons, commas or bars between its cells. */
export async function readText(decoded: string, isKnownPage: (text: string) => boolean): Promise<Row[]> {
  const text = decoded.replace(/\r+\n|[\r\u2028]/g, "\n").replace(/\p{Cc}+$/u, "");
  if (text.includes("\0")) {
    const line = text.slice(0, text.indexOf("\0")).split("\n").length;
    throw unreadable(
      `This file is not a list of addresses, or is damaged: line ${line} holds binary data.`,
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
