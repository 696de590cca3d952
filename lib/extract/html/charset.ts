import { isAscii, isUtf8, transcode } from "node:buffer";
import { KIB } from "../../base/limits";

export interface DecodedText {
  text: string;
  encoding: string;
}

const PRESCAN_BYTES = KIB;
const LATE_META_BYTES = 64 * KIB;
const CHARSET = /charset\s*=\s*["']?\s*([\w.:-]+)/i;

function encodingOf(label: string | undefined): string | undefined {
  if (label === undefined) return undefined;
  if (/^utf-?8$/i.test(label)) return "utf-8";
  if (/^x-user-defined$/i.test(label)) return "windows-1252";
  try {
    return new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

function encodingOfMark(body: Buffer): string | undefined {
  if (body[0] === 0xef && body[1] === 0xbb && body[2] === 0xbf) return "utf-8";
  if (body[0] === 0xff && body[1] === 0xfe) return "utf-16le";
  return body[0] === 0xfe && body[1] === 0xff ? "utf-16be" : undefined;
}

/** A declaration that could be read as ASCII is not in UTF-16, whatever it says. */
function declaredInside(label: string | undefined): string | undefined {
  const encoding = encodingOf(label);
  return encoding?.startsWith("utf-16") ? "utf-8" : encoding;
}

function encodingOfMeta(body: Buffer, bytes: number): string | undefined {
  for (const [tag] of body.toString("latin1", 0, bytes).matchAll(/<!--.*?(?:-->|$)|<meta[\s/][^>]*/gis)) {
    if (tag.startsWith("<!") || (/\scontent\s*=/i.test(tag) && !/http-equiv|\scharset\s*=\s*["']/i.test(tag))) continue;
    const encoding = declaredInside(CHARSET.exec(tag)?.[1]);
    if (encoding) return encoding;
  }
  return undefined;
}

function encodingOfXml(body: Buffer): string | undefined {
  const start = body.toString("latin1", 0, 200);
  return declaredInside(/^\s*<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)/.exec(start)?.[1]);
}

/** A body that was cut at the size limit may end inside a character. */
function looksLikeUtf8(body: Buffer): boolean {
  return isUtf8(body) || (body.length > KIB && [1, 2, 3].some((cut) => isUtf8(body.subarray(0, -cut))));
}

function decode(body: Buffer, encoding: string): DecodedText {
  if (encoding === "utf-8" && isAscii(body)) return { text: body.toString("latin1"), encoding };
  if (encoding === "utf-8" && isUtf8(body)) {
    // Several times faster than toString("utf8").
    const text = transcode(body, "utf8", "utf16le").toString("utf16le");
    return { text: text.startsWith("\ufeff") ? text.slice(1) : text, encoding };
  }
  // As a stream, because some versions of Node otherwise read windows-1252 as Latin-1, which has no "€".
  return { text: new TextDecoder(encoding).decode(body, { stream: true }), encoding };
}

/** Finds the encoding as a browser does: the byte order mark, the header, a meta tag, then a guess. */
export function decodeHtml(body: Buffer, contentType: string): DecodedText {
  const encoding =
    encodingOfMark(body) ??
    encodingOf(CHARSET.exec(contentType)?.[1]) ??
    encodingOfMeta(body, PRESCAN_BYTES) ??
    encodingOfXml(body) ??
    (looksLikeUtf8(body) ? "utf-8" : (encodingOfMeta(body, LATE_META_BYTES) ?? "windows-1252"));
  return decode(body, encoding);
}

/** For sitemaps, feeds, lists and robots.txt, which editors on Windows may save in UTF-16 or a legacy encoding. */
export function decodeDocument(body: Buffer): string {
  const unmarkedUtf16 = body[0] && body[1] === 0 ? "utf-16le" : body[0] === 0 && body[1] ? "utf-16be" : undefined;
  const encoding =
    encodingOfMark(body) ?? unmarkedUtf16 ?? (isUtf8(body) ? "utf-8" : (encodingOfXml(body) ?? "windows-1252"));
  return decode(body, encoding).text;
}

const escapeTables = new Map<string, Map<string, string>>();

/** Node has decoders only, so the encoder is made by decoding every sequence of one or two bytes. */
function escapeTable(encoding: string): Map<string, string> {
  const table = new Map<string, string>();
  const decoder = new TextDecoder(encoding);
  function learn(...bytes: number[]): boolean {
    const character = decoder.decode(Uint8Array.from(bytes), { stream: true }) + decoder.decode();
    if (character.length !== 1 || character === "\ufffd") return false;
    if (!table.has(character))
      table.set(character, bytes.map((byte) => `%${byte.toString(16).toUpperCase()}`).join(""));
    return true;
  }
  for (let lead = 0x80; lead <= 0xff; lead++) {
    if (learn(lead)) continue;
    for (let trail = 0x40; trail <= 0xfe; trail++) learn(lead, trail);
  }
  return table;
}

/** Browsers write a link's path in UTF-8, but its query in the encoding of the page. */
export function encodeQuery(href: string, encoding: string): string {
  const mark = href.indexOf("?");
  if (mark < 0 || encoding.startsWith("utf-")) return href;
  const query = href.slice(mark).replace(/\P{ASCII}/gu, (character) => {
    const table = escapeTables.get(encoding) ?? escapeTable(encoding);
    escapeTables.set(encoding, table);
    return table.get(character) ?? `%26%23${character.codePointAt(0)}%3B`;
  });
  return href.slice(0, mark) + query;
}
