import { isUtf8 } from "node:buffer";
import { legacyHookDecode, TextDecoder } from "@exodus/bytes/encoding.js";
import { percentEncodeAfterEncoding } from "@exodus/bytes/whatwg.js";
import { getEncoding } from "encoding-sniffer/sniffer";
import { KIB, LIMITS } from "../../base/limits";

const AS_UTF8 = { defaultEncoding: "utf-8" };
/** A file that is valid UTF-8 is that, whatever it declares, unless its first bytes are those of UTF-16. */
const AS_UTF8_FILE = { defaultEncoding: "utf-8", maxBytes: 8 };
/** Older sites put their `meta` after long scripts, and browsers still obey it. */
const AS_LEGACY = { defaultEncoding: "windows-1252", maxBytes: 64 * KIB };

const BYTE_ORDER_MARK = Buffer.from("\ufeff");

/** As a browser finds it: by the byte order mark, the header's charset, then a `meta` or XML declaration. */
export function htmlEncoding(body: Buffer, charset?: string): string {
  const options = { ...(isUtf8(body) ? AS_UTF8 : AS_LEGACY), transportLayerEncodingLabel: charset };
  return getEncoding(body, options).toLowerCase();
}

/** A piece at a time, so that a large page is never in memory as a string too. */
function transcode(body: Buffer, encoding: string): Buffer {
  // What the standard makes of encodings that it refuses to read.
  if (encoding === "replacement") return Buffer.from("\ufffd");
  const decoder = new TextDecoder(encoding);
  const utf8 = Buffer.allocUnsafe(3 * (body.length + 1));
  let length = 0;
  for (let at = 0; at < body.length; at += LIMITS.pieceBytes)
    length += utf8.write(decoder.decode(body.subarray(at, at + LIMITS.pieceBytes), { stream: true }), length);
  return utf8.subarray(0, length + utf8.write(decoder.decode(), length));
}

/** Without a byte order mark. */
export function toUtf8(body: Buffer, encoding: string): Buffer {
  if (encoding !== "utf-8") return transcode(body, encoding);
  const { length } = BYTE_ORDER_MARK;
  return BYTE_ORDER_MARK.equals(body.subarray(0, length)) ? body.subarray(length) : body;
}

/** For sitemaps, feeds, lists and robots.txt, which editors on Windows may save in UTF-16 or a legacy encoding. */
export function decodeDocument(body: Buffer): string {
  return legacyHookDecode(body, getEncoding(body, isUtf8(body) ? AS_UTF8_FILE : AS_LEGACY).toLowerCase());
}

/** Browsers write a link's path in UTF-8, but its query in the encoding of the page. */
export function encodeQuery(href: string, encoding: string): string {
  const mark = href.indexOf("?");
  if (mark < 0 || encoding.startsWith("utf-")) return href;
  const query = href
    .slice(mark)
    .replace(/\P{ASCII}+/gu, (text) => percentEncodeAfterEncoding(encoding, text, " \"#'<>"));
  return href.slice(0, mark) + query;
}
