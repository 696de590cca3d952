import { isAppError } from "../../base/errors";
import { isGzip } from "../../base/gzip";
import { KIB, LIMITS } from "../../base/limits";
import { formatBytes } from "../../base/words";
import { decodeDocument } from "../../extract/html/charset";
import { readSource, unpackSource } from "../../extract/sources";
import type { Scope } from "../../urls/scope";
import { type Item, itemsOf } from "./addresses";
import { decodeList, type Encoding } from "./encoding";
import { unreadable } from "./sheet";
import { readText } from "./text";
import { readWorkbook } from "./workbook";

const CHILD_SITEMAP = "This is another sitemap. Upload it by itself, or add it as a source in the crawl settings.";
const NO_ADDRESS = "This entry has no URL.";

function startsWith(bytes: Buffer, hex: string): boolean {
  return bytes.toString("hex", 0, hex.length / 2) === hex;
}

/** Shows a fault of the file at the form's field. */
function asUpload<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw isAppError(error) ? unreadable(error.problem.message, error.problem.remedy, error) : error;
  }
}

function sitemapItems(bytes: Buffer, scope: Scope): Item[] {
  const { entries } = readSource(bytes, scope.origin + scope.folder, "UTC", { asWritten: true });
  return Array.from(entries, ({ url, isSitemap }, index) => ({
    place: `Entry ${index + 1}`,
    text: url,
    refusal: url === "" ? NO_ADDRESS : isSitemap ? CHILD_SITEMAP : undefined,
  }));
}

/** What an upload holds, whether it is gzipped or not. */
export function unpackList(upload: Buffer): Buffer {
  if (upload.length > LIMITS.uploadBytes) {
    const message = `The list is larger than the limit of ${formatBytes(LIMITS.uploadBytes)}.`;
    throw unreadable(message, "Split it, and import the parts one after another.");
  }
  return isGzip(upload) ? asUpload(() => unpackSource(upload)) : upload;
}

function* chained<T>(lists: Iterable<T>[]): Generator<T> {
  for (const list of lists) yield* list;
}

/** The addresses in text, CSV, a workbook or a sitemap. The bytes say which it is, since a file's name often lies. */
export async function readList(
  upload: Buffer,
  scope: Scope,
  isKnownPage: (text: string) => boolean,
  encoding?: Encoding,
): Promise<Iterable<Item>> {
  const bytes = unpackList(upload);
  if (startsWith(bytes, "504b0304")) return chained((await readWorkbook(bytes)).map((sheet) => itemsOf(scope, sheet)));
  if (startsWith(bytes, "d0cf11e0")) {
    throw unreadable(
      "This is an old (.xls) or password-protected Office file.",
      "Save it as .xlsx or CSV, with no password.",
    );
  }
  if (startsWith(bytes, "25504446") || bytes.toString("latin1", 0, 5) === "{\\rtf") {
    throw unreadable("This is a PDF or a formatted document.", "Copy the URLs from it, and paste them here.");
  }
  const isMarkup = /^\s*<(?:[?!]|[\w:]+(?:\s|>))/.test(decodeDocument(bytes.subarray(0, KIB)).replace(/^ï»¿/, ""));
  if (isMarkup) return asUpload(() => sitemapItems(bytes, scope));
  return itemsOf(scope, { place: "Line", rows: await readText(decodeList(bytes, encoding), isKnownPage) });
}
