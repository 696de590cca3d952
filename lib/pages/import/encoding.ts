// Node's own TextDecoder reads windows-1252 as Latin-1 in some versions.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { AppError } from "../../base/errors";
import { KIB } from "../../base/limits";
import { unreadable } from "./sheet";

/** What spreadsheets save CSV in when they are not told to use Unicode. */
export const ENCODINGS = {
  "windows-1252": "Western European (Windows)",
  macintosh: "Western European (Mac)",
  "windows-1250": "Central European (Windows)",
  "iso-8859-2": "Central European (ISO)",
  "windows-1257": "Baltic",
  "windows-1254": "Turkish",
  "windows-1253": "Greek",
  "windows-1251": "Cyrillic (Windows)",
  "koi8-r": "Cyrillic (KOI8-R)",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-874": "Thai",
  "windows-1258": "Vietnamese",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
};
export type Encoding = keyof typeof ENCODINGS;

export interface EncodingSample {
  encoding: Encoding;
  name: string;
  /** A line of the file, as it reads in that encoding. */
  text: string;
}

const SAMPLE_LENGTH = 80;

/** A list's text: Unicode, unless the editor chose another encoding. */
export function decodeList(bytes: Buffer, chosen?: Encoding): string {
  const marked = getBOMEncoding(bytes);
  try {
    return new TextDecoder(marked ?? chosen ?? "utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    if (marked || bytes.subarray(0, KIB).includes(0)) {
      const remedy = "Upload text, CSV, an Excel workbook (.xlsx) or a sitemap.";
      throw unreadable("This file is not a list of URLs, or is damaged.", remedy, cause);
    }
    const message = `This file is not in ${chosen ? `the encoding “${ENCODINGS[chosen]}”` : "Unicode"}.`;
    const remedy = "Choose the encoding in which it reads correctly, or save it again as “CSV UTF-8”.";
    throw new AppError("not-unicode", { message, remedy }, { cause });
  }
}

/** One line that encodings disagree on, in each of them: with an address if there is one, since those are what is kept. */
export function encodingSamples(bytes: Buffer): EncodingSample[] {
  const raw = bytes.toString("latin1");
  const inAddress = raw.search(/\/[^\s,;/\x80-\xff]{0,200}[\x80-\xff]/);
  const at = inAddress < 0 ? raw.search(/[\x80-\xff]/) : inAddress;
  const start = Math.max(raw.lastIndexOf("\n", at), raw.lastIndexOf("\r", at)) + 1;
  const window = bytes.subarray(Math.max(start, at - SAMPLE_LENGTH / 2), at + KIB);
  return (Object.keys(ENCODINGS) as Encoding[]).map((encoding) => {
    const [line = ""] = new TextDecoder(encoding).decode(window).split(/[\r\n]/, 1);
    const skipped = Math.max(0, line.search(/\P{ASCII}/u) - SAMPLE_LENGTH / 2);
    return { encoding, name: ENCODINGS[encoding], text: line.slice(skipped, skipped + SAMPLE_LENGTH) };
  });
}
