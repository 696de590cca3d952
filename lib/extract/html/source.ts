import { isAscii } from "node:buffer";

/** From this length on, a call into Node is faster than a loop. */
const LONG = 200;

/**
 * A page's markup as UTF-8. All that gives it structure is ASCII, so it is scanned as bytes, and only the pieces that
 * need it are decoded. Decoded whole, one dash would make every string cut from the page twice as large, and slower.
 */
export class Source {
  /** A character for each byte, so places in one are places in the other. */
  readonly latin1: string;

  constructor(readonly bytes: Buffer) {
    this.latin1 = bytes.toString("latin1");
  }

  slice(start: number, end: number): string {
    return this.isAscii(start, end) ? this.latin1.slice(start, end) : this.bytes.toString("utf8", start, end);
  }

  /** The place after the next `text`, or the end of the page. */
  after(text: string, from: number): number {
    const at = this.latin1.indexOf(text, from);
    return at < 0 ? this.bytes.length : at + text.length;
  }

  private isAscii(start: number, end: number): boolean {
    const { bytes } = this;
    if (end - start >= LONG) return isAscii(bytes.subarray(start, end));
    for (let at = start; at < end; at++) if ((bytes[at] ?? 0) >= 0x80) return false;
    return true;
  }
}
