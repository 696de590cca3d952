import { gunzipSync } from "node:zlib";
import { DAY } from "../base/clock";
import { AppError, errorCode } from "../base/errors";
import { isGzip, withoutTrailingBytes } from "../base/gzip";
import { LIMITS, MIB } from "../base/limits";
import { GENERATOR_MARK } from "../base/version";
import { resolveUrl } from "../urls/identity";
import { readXml, type XmlElement } from "../xml/read";
import { baseUrl } from "./addresses";
import { decodeDocument } from "./html/charset";
import { firstCredibleDate } from "./metadata/dates";
import type { SourceEntry } from "./types";

export interface Source {
  kind: "sitemap" | "feed" | "text";
  /** Mapwright wrote it. A text sitemap carries no mark, and is never known for one. */
  own: boolean;
  entries: Iterable<SourceEntry>;
}

interface SourceOptions {
  /** No entry is dropped: its `url` may then be empty, or any text that stood in its place. */
  asWritten?: boolean;
  /** The time of the response, by our clock and the server's. */
  responded?: readonly number[];
}

interface Format {
  kind: "sitemap" | "feed";
  entry: string;
  /** The children that can hold an entry's address and its date, the best first. */
  address: string[];
  date: string[];
}

const RSS: Format = {
  kind: "feed",
  entry: "item",
  address: ["feedburner:origlink", "link", "guid"],
  date: ["atom:updated", "a10:updated", "dcterms:modified", "dc:modified", "pubdate", "dc:date"],
};
/** By the name of the root element. */
const FORMATS = new Map<string, Format>([
  ["urlset", { kind: "sitemap", entry: "url", address: ["loc"], date: ["lastmod"] }],
  ["sitemapindex", { kind: "sitemap", entry: "sitemap", address: ["loc"], date: ["lastmod"] }],
  ["feed", { kind: "feed", entry: "entry", address: ["link"], date: ["updated", "modified", "published", "issued"] }],
  ["rss", RSS],
  ["rdf", RSS],
]);
const ROOT_TAG = new RegExp(`<(?:\\w+:)?(?:${[...FORMATS.keys()].join("|")})[\\s>]`, "i");
const IS_A_PAGE = "It is a web page, not a sitemap or feed.";
const MARK_WITHIN = 2000;

function notASource(message: string): AppError {
  return new AppError("not-a-source", {
    message,
    remedy: "Check that it is an XML sitemap, an RSS or Atom feed, or a list with one full URL on each line.",
  });
}

function tooLarge(): AppError {
  return new AppError("source-too-large", {
    message: `It is larger than ${LIMITS.importedSitemapBytes / MIB} MiB, the most that a sitemap may be.`,
    remedy: "Split it into several sitemaps, and name them in a sitemap index.",
  });
}

function gunzip(body: Buffer): Buffer {
  const limit = { maxOutputLength: LIMITS.importedSitemapBytes };
  try {
    return gunzipSync(body, limit);
  } catch {
    return gunzipSync(withoutTrailingBytes(body), limit);
  }
}

/** Goes by the bytes, since names and content types are often wrong. */
function unpack(body: Buffer): Buffer {
  if (body.length > LIMITS.importedSitemapBytes) throw tooLarge();
  if (!isGzip(body)) return body;
  try {
    return gunzip(body);
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge();
    throw new AppError("broken-gzip");
  }
}

/** What a child of an entry holds, or nothing when it names something other than the entry's own page. */
function fieldValue(name: string, { attributes, text }: XmlElement): string | undefined {
  if (name === "guid") return attributes.isPermaLink !== "false" && /^\s*https?:/i.test(text) ? text : undefined;
  if (name !== "link" || attributes.href === undefined) return text;
  const { rel = "alternate", type = "text/html" } = attributes;
  return rel === "alternate" && !/(?:atom|rss)\+xml|json/.test(type) ? attributes.href : undefined;
}

function baseOf(path: readonly XmlElement[], url: string): string {
  return path.reduce((base, { attributes }) => baseUrl(attributes["xml:base"], base), url);
}

function readXmlSource(xml: string, url: string, timeZone: string, options: SourceOptions): Omit<Source, "own"> {
  const { asWritten, responded } = options;
  const entries: SourceEntry[] = [];
  const fields = new Map<string, string>();
  let format: Format | undefined;
  let prefix = "";
  let entryDepth = 0;
  // Only the root's own prefix is dropped, so image:loc is never taken for loc.
  const nameOf = ({ name }: XmlElement): string =>
    (name.startsWith(prefix) ? name.slice(prefix.length) : name).toLowerCase();

  readXml(xml, {
    isRoot(name) {
      if (!format && /^(?:html|head|body)$/i.test(name)) throw notASource(IS_A_PAGE);
      const localName = name.slice(name.indexOf(":") + 1);
      const named = FORMATS.get(localName.toLowerCase());
      if (!named || (format && named !== format)) return false;
      format = named;
      prefix = name.slice(0, -localName.length);
      return true;
    },
    open(path) {
      const element = path.at(-1);
      if (element && entryDepth === 0 && nameOf(element) === format?.entry) entryDepth = path.length;
    },
    close(path) {
      const element = path.at(-1);
      if (!element || !format || entryDepth === 0) return;
      if (path.length === entryDepth + 1) {
        const name = nameOf(element);
        const value = fieldValue(name, element)?.trim();
        const resolves = format.address.includes(name) && !(asWritten && format.kind === "sitemap");
        const field = value && resolves ? resolveUrl(value, baseOf(path, url)) : value;
        if (field && !fields.has(name)) fields.set(name, field);
      } else if (path.length === entryDepth) {
        const address = format.address.map((name) => fields.get(name)).find(Boolean) ?? "";
        const dates = format.date.map((name) => fields.get(name));
        const date = firstCredibleDate(dates, timeZone);
        const entry: SourceEntry = { url: address, date };
        if (format.entry === "sitemap") entry.isSitemap = true;
        // Only a date of about now is read a second time.
        else if (responded && format.kind === "sitemap" && date !== undefined && date > Math.min(...responded) - DAY)
          entry.isRequestTime = firstCredibleDate(dates, timeZone, responded) === undefined;
        if (address || asWritten) entries.push(entry);
        fields.clear();
        entryDepth = 0;
      }
    },
  });
  if (!format) throw notASource(/<(?:title|meta)\b/i.test(xml) ? IS_A_PAGE : "It is not a sitemap or feed.");
  return { kind: format.kind, entries };
}

function* urlsOfText(text: string, asWritten = false): Generator<SourceEntry> {
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const href = line.trim().replace(/^"(.*)"$/, "$1");
    const url = /^https?:\/\//i.test(href) ? resolveUrl(href) : undefined;
    if (url || (asWritten && href)) yield { url: url ?? href };
  }
}

/** Twice, because servers compress files that are compressed already. */
export function unpackSource(body: Buffer): Buffer {
  return unpack(unpack(body));
}

/** Reads a sitemap, an index, a feed or a list of URLs, gzipped or not. Throws an AppError for one that is broken. */
export function readSource(body: Buffer, url: string, timeZone: string, options: SourceOptions = {}): Source {
  const text = decodeDocument(unpackSource(body)).trimStart();
  if (text === "") throw notASource("It is empty.");
  // A warning that the server printed may stand before the XML.
  if (text.startsWith("<") || ROOT_TAG.test(text)) {
    return {
      ...readXmlSource(text, url, timeZone, options),
      own: text.slice(0, MARK_WITHIN).includes(GENERATOR_MARK),
    };
  }
  if (urlsOfText(text).next().done) throw notASource("It is not XML, and none of its lines is a full URL.");
  return { kind: "text", own: false, entries: { [Symbol.iterator]: () => urlsOfText(text, options.asWritten) } };
}
