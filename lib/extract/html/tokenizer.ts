// htmlparser2's tokenizer, which takes a step for each character, cost more than a quarter of a crawl. The test beside
// this file holds the two to the same tokens.
import { LIMITS } from "../../base/limits";
import { Byte } from "./bytes";
import type { Source } from "./source";
import { TagReader, type TagToken } from "./tag-reader";

export interface TokenListener {
  tag(token: TagToken, start: number): void;
  /** With its entities as written. A very long text comes in pieces. */
  text(text: string): void;
  cdata(text: string): void;
  /** From its `<` to after its `>`. */
  comment?(start: number, end: number): void;
  /** Inside SVG or MathML, where no element holds raw text. */
  isInForeignContext(): boolean;
}

const COMMENT_END = /--!?>/g;
const EMPTY_COMMENT = /<!---?>/y;
const CDATA_START = "<![CDATA[";
const LONGEST_ENTITY = 40;

function isLetter(byte: number): boolean {
  return (byte | 0x20) >= 0x61 && (byte | 0x20) <= 0x7a;
}

/** Any other `<` is text. */
function startsMarkup(bytes: Buffer, at: number): boolean {
  const next = at + 1 < bytes.length ? (bytes[at + 1] ?? 0) : 0;
  return (
    isLetter(next) ||
    next === Byte.Exclamation ||
    next === Byte.Question ||
    (next === Byte.Slash && at + 2 < bytes.length)
  );
}

function nextMarkup(bytes: Buffer, from: number): number {
  const { length } = bytes;
  let at = from;
  while (at < length && (bytes[at] !== Byte.Less || !startsMarkup(bytes, at))) at++;
  return at;
}

class Tokenizer {
  private readonly tags: TagReader;

  constructor(
    private readonly source: Source,
    private readonly isXml: boolean,
    private readonly listener: TokenListener,
  ) {
    this.tags = new TagReader(source);
  }

  run(): void {
    const { bytes } = this.source;
    const { length } = bytes;
    for (let at = 0; at < length; ) {
      const start = at;
      at = nextMarkup(bytes, at);
      if (at > start) this.text(start, at, false);
      if (at === length) return;
      const isTag = isLetter(bytes[at + (bytes[at + 1] === Byte.Slash ? 2 : 1)] ?? 0);
      at = isTag ? this.tag(at) : this.other(at);
    }
  }

  private text(start: number, end: number, isCdata: boolean): void {
    for (let from = start; from < end; ) {
      const to = end - from > LIMITS.pieceBytes ? this.boundaryBefore(from + LIMITS.pieceBytes) : end;
      const text = this.source.slice(from, to);
      if (isCdata) this.listener.cdata(text);
      else this.listener.text(text);
      from = to;
    }
  }

  /** A place near this one that is inside neither an entity nor a character. */
  private boundaryBefore(place: number): number {
    const near = this.source.latin1.slice(place - LONGEST_ENTITY, place + 1);
    const entity = near.lastIndexOf("&");
    return place - LONGEST_ENTITY + (entity >= 0 ? entity : Math.max(0, near.search(/[^\x80-\xbf][\x80-\xbf]*$/)));
  }

  /** Returns the place after the tag, and after the raw text that follows one such as `script`. */
  private tag(start: number): number {
    const { source, listener } = this;
    const token = this.tags.read(start);
    if (token === undefined) return source.bytes.length;
    const end = start + token.length;
    const { rawTextEnd } = token.tag;
    const isOpen = token.form === "start" || (token.form === "self-closing" && !this.isXml);
    const isRaw = rawTextEnd !== undefined && isOpen && !listener.isInForeignContext();
    listener.tag(token, start);
    if (!isRaw) return end;
    rawTextEnd.lastIndex = end;
    const textEnd = rawTextEnd.exec(source.latin1)?.index ?? source.bytes.length;
    this.text(end, textEnd, false);
    return textEnd;
  }

  /** Returns the place after a comment, a CDATA section, a doctype or the like. */
  private other(start: number): number {
    const { source } = this;
    const { latin1 } = source;
    if (latin1.startsWith(CDATA_START, start)) {
      const end = latin1.indexOf("]]>", start);
      if (end >= 0) this.text(start + CDATA_START.length, end, true);
      return source.after("]]>", start);
    }
    if (!latin1.startsWith("<!--", start)) return source.after(">", start);
    EMPTY_COMMENT.lastIndex = start;
    COMMENT_END.lastIndex = start + "<!--".length;
    let end = latin1.length;
    if (EMPTY_COMMENT.test(latin1)) end = EMPTY_COMMENT.lastIndex;
    else if (COMMENT_END.test(latin1)) end = COMMENT_END.lastIndex;
    this.listener.comment?.(start, end);
    return end;
  }
}

/** `isXml`: a self-closing `script` and the like hold no text. */
export function tokenize(source: Source, isXml: boolean, listener: TokenListener): void {
  new Tokenizer(source, isXml, listener).run();
}
