import { createHash } from "node:crypto";
import { decodeHTMLAttribute } from "entities/decode";
import { LIMITS } from "../../base/limits";
import { copyOf } from "../text";
import { AttributeList } from "./attributes";
import { Byte } from "./bytes";
import { NameTable } from "./names";
import type { Source } from "./source";
import { type Tag, tagOf } from "./tags";

/** What stands from `<` to `>`. */
export interface TagToken {
  readonly tag: Tag;
  readonly attributes: AttributeList;
  readonly form: "start" | "self-closing" | "end";
  /** In bytes. */
  readonly length: number;
  /** What a reader has worked out from the tag alone, for the next element that has it. */
  marks: unknown;
}

const NO_ATTRIBUTES = new AttributeList();
const MOST_ATTRIBUTES = 256;
const TAGS = new NameTable(tagOf);
const ATTRIBUTE_NAMES = new NameTable((name) => name);
const SLOTS = 1024;
const LONGEST_REMEMBERED = 64;

/** A table with 1 for each of these bytes. */
function byteSet(characters: string): Uint8Array {
  const set = new Uint8Array(256);
  for (const byte of Buffer.from(characters)) set[byte] = 1;
  return set;
}

const SPACES = " \t\n\f\r";
const SPACE = byteSet(SPACES);
const ENDS_TAG_NAME = byteSet(`${SPACES}/>`);
const ENDS_ATTRIBUTE_NAME = byteSet(`${SPACES}/>=`);
const ENDS_BARE_VALUE = byteSet(`${SPACES}>`);

function find(bytes: Buffer, from: number, set: Uint8Array): number {
  let at = from;
  while (at < bytes.length && set[bytes[at] ?? 0] === 0) at++;
  return at;
}

function skipSpaces(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && SPACE[bytes[at] ?? 0] === 1) at++;
  return at;
}

/** Reads one page's tags, as the HTML standard's tokenizer does. */
export class TagReader {
  /** Most tags are written just as an earlier one was, and share its token. `starts` has where that one stands. */
  private readonly tokens: (TagToken | undefined)[] = new Array(SLOTS).fill(undefined);
  private readonly starts: number[] = new Array(SLOTS).fill(0);

  constructor(private readonly source: Source) {}

  /** The tag whose `<` is at `start`. Nothing if the page ends inside it. */
  read(start: number): TagToken | undefined {
    const { bytes } = this.source;
    const limit = Math.min(start + LONGEST_REMEMBERED, bytes.length);
    let hash = 0;
    let end = start + 1;
    for (; end < limit && bytes[end] !== Byte.Greater; end++) hash = (Math.imul(hash, 31) + (bytes[end] ?? 0)) | 0;
    if (end >= limit) return this.parse(start);

    const slot = (hash ^ (hash >>> 10)) & (SLOTS - 1);
    const known = this.tokens[slot];
    if (known !== undefined && known.length === end + 1 - start) {
      const distance = start - (this.starts[slot] ?? 0);
      let at = start;
      while (at <= end && bytes[at] === bytes[at - distance]) at++;
      if (at > end) return known;
    }
    const token = this.parse(start);
    this.tokens[slot] = token;
    this.starts[slot] = start;
    return token;
  }

  private parse(start: number): TagToken | undefined {
    const { source } = this;
    const { bytes } = source;
    const isEnd = bytes[start + 1] === Byte.Slash;
    const nameStart = start + (isEnd ? 2 : 1);
    let at = find(bytes, nameStart, ENDS_TAG_NAME);
    if (at === bytes.length) return undefined;
    const tag = TAGS.at(source, nameStart, at);
    if (isEnd)
      return { tag, attributes: NO_ATTRIBUTES, form: "end", length: source.after(">", at) - start, marks: undefined };

    let attributes = NO_ATTRIBUTES;
    let form: TagToken["form"] = "start";
    for (at = skipSpaces(bytes, at); at < bytes.length; at = skipSpaces(bytes, at)) {
      if (bytes[at] === Byte.Greater) return { tag, attributes, form, length: at + 1 - start, marks: undefined };
      form = bytes[at] === Byte.Slash ? "self-closing" : "start";
      if (attributes === NO_ATTRIBUTES) attributes = new AttributeList();
      at = form === "start" ? this.addAttribute(attributes, at) : at + 1;
    }
    return undefined;
  }

  /** Returns the place after the attribute. */
  private addAttribute(attributes: AttributeList, start: number): number {
    const { source } = this;
    const { bytes } = source;
    const nameEnd = find(bytes, start + 1, ENDS_ATTRIBUTE_NAME);
    let next = skipSpaces(bytes, nameEnd);
    let valueStart = next;
    let valueEnd = next;
    if (next < bytes.length && bytes[next] === Byte.Equals) {
      valueStart = skipSpaces(bytes, next + 1);
      const quote = valueStart < bytes.length ? bytes[valueStart] : 0;
      const isQuoted = quote === Byte.Quote || quote === Byte.Apostrophe;
      next = isQuoted
        ? source.after(quote === Byte.Quote ? '"' : "'", ++valueStart)
        : find(bytes, valueStart, ENDS_BARE_VALUE);
      valueEnd = isQuoted ? next - 1 : next;
    }
    if (attributes.size >= MOST_ATTRIBUTES) return next;
    const name = ATTRIBUTE_NAMES.at(source, start, nameEnd);
    if (!attributes.has(name)) attributes.add(name, this.value(valueStart, valueEnd));
    return next;
  }

  /** Of a very long one, the start and a hash of the whole, which an edit anywhere in it changes. */
  private value(start: number, end: number): string {
    const { source } = this;
    if (end - start > LIMITS.pieceBytes) {
      const hash = createHash("sha256").update(source.bytes.subarray(start, end)).digest("hex");
      return this.value(start, start + LIMITS.pieceBytes) + hash;
    }
    const value = source.slice(start, end);
    // Decoding leaves a chain of small strings, many times the size of its copy.
    return value.includes("&") ? copyOf(decodeHTMLAttribute(value)) : value;
  }
}
