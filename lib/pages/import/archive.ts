import { setImmediate as nextTurn } from "node:timers/promises";
import { Unzip, UnzipInflate } from "fflate";
import { Parser } from "htmlparser2";
import { isAppError } from "../../base/errors";
import { KIB, MIB } from "../../base/limits";
import { formatBytes } from "../../base/words";
import { unreadable } from "./sheet";

export const UNPACKED_LIMIT = 150 * MIB;
/** Small, because a chunk can unpack to a thousand times its size before the limit is checked. */
const PACKED_CHUNK = 16 * KIB;
const DEEPEST = 100;
const XML_CHUNK = 128 * KIB;
const SAVE_AGAIN = "Save the column of URLs as CSV, and upload that.";

/** A ZIP file's parts by lower-case name. Bytes are counted as they come, since a ZIP can lie about its sizes. */
export async function unpack(bytes: Buffer, wanted: RegExp): Promise<Map<string, Buffer>> {
  const parts = new Map<string, Buffer>();
  let unpacked = 0;
  let unfinished = 0;
  const unzip = new Unzip((file) => {
    if (!wanted.test(file.name)) return;
    const chunks: Uint8Array[] = [];
    unfinished++;
    file.ondata = (error, chunk, last) => {
      if (error) throw error;
      unpacked += chunk.length;
      if (unpacked > UNPACKED_LIMIT) {
        throw unreadable(`This workbook unpacks to more than ${formatBytes(UNPACKED_LIMIT)}.`, SAVE_AGAIN);
      }
      chunks.push(chunk);
      if (!last) return;
      parts.set(file.name.toLowerCase().replaceAll("\\", "/"), Buffer.concat(chunks.splice(0)));
      unfinished--;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  const damaged = (cause?: unknown): Error => unreadable("This workbook is damaged or cut short.", SAVE_AGAIN, cause);
  try {
    for (let at = 0; at < bytes.length; at += PACKED_CHUNK) {
      unzip.push(bytes.subarray(at, at + PACKED_CHUNK), at + PACKED_CHUNK >= bytes.length);
      await nextTurn();
    }
  } catch (error) {
    throw isAppError(error) ? error : damaged(error);
  }
  if (unfinished > 0) throw damaged();
  return parts;
}

export interface Element {
  /** Without its prefix, as are the attributes' names. */
  name: string;
  parent?: string;
  attributes: Record<string, string>;
  text: string;
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Calls `closed` at the end of each element. */
export async function readElements(xml: Buffer | undefined, closed: (element: Element) => void): Promise<void> {
  const open: Element[] = [];
  const parser = new Parser(
    {
      onopentag(name, given) {
        if (open.length > DEEPEST) throw unreadable("This workbook is damaged.", SAVE_AGAIN);
        const attributes: Element["attributes"] = {};
        for (const [key, value] of Object.entries(given)) attributes[localName(key)] = value;
        open.push({ name: localName(name), parent: open.at(-1)?.name, attributes, text: "" });
      },
      ontext(text) {
        const element = open.at(-1);
        if (element) element.text += text;
      },
      onclosetag() {
        const element = open.pop();
        if (element) closed(element);
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder();
  for (let at = 0; xml && at < xml.length; at += XML_CHUNK) {
    parser.write(decoder.decode(xml.subarray(at, at + XML_CHUNK), { stream: true }));
    await nextTurn();
  }
  parser.end();
}
