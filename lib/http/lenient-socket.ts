import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { KIB } from "../base/limits";
import { NO_BYTES } from "./body";
import { repairHead } from "./response-head";

export const MOST_HEADER_BYTES = 128 * KIB;

const LF = 10;
const CR = 13;
const INTERIM = /^\S+ +1(?!01)\d\d\b/;

/** The offset after the first empty line, or -1. */
function endOfHead(bytes: Buffer): number {
  for (let at = bytes.indexOf(LF); at >= 0; at = bytes.indexOf(LF, at + 1)) {
    if (bytes[at + 1] === LF) return at + 2;
    if (bytes[at + 1] === CR && bytes[at + 2] === LF) return at + 3;
  }
  return -1;
}

/**
 * A connection whose response heads are repaired before undici reads them. Its parser refuses much that browsers and
 * search engines accept, and so does Node's lenient one. It relies on one request at a time for each connection.
 */
export class LenientSocket extends Duplex {
  /** What has arrived of the head that is due, or undefined while a body passes. */
  private head: Buffer | undefined;

  constructor(private readonly socket: Socket) {
    super({ allowHalfOpen: false, decodeStrings: false, highWaterMark: 64 * KIB });
    socket.on("data", (chunk: Buffer) => {
      const bytes = this.head ? this.withHeadRepaired(this.head, chunk) : chunk;
      if (bytes && !this.push(bytes)) socket.pause();
    });
    socket.on("end", () => this.push(null));
    socket.on("error", (error) => this.destroy(error));
    socket.on("close", () => socket.readableEnded || this.destroy());
  }

  /** An idle connection must not keep the process alive. */
  unref(): void {
    this.socket.unref();
  }

  ref(): void {
    this.socket.ref();
  }

  override _read(): void {
    this.socket.resume();
  }

  /** A request is written in one go, so what arrives next is the head of its response. */
  override _writev(writes: { chunk: string | Buffer; encoding: BufferEncoding }[], done: () => void): void {
    this.head ??= NO_BYTES;
    this.socket.cork();
    for (const { chunk, encoding } of writes) this.socket.write(chunk, encoding);
    this.socket.uncork();
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.socket.destroy();
    done(error);
  }

  /** Undefined until the final response's head is whole. What is not HTTP is left for the parser to refuse. */
  private withHeadRepaired(earlier: Buffer, chunk: Buffer): Buffer | undefined {
    let bytes = earlier.length > 0 ? Buffer.concat([earlier, chunk]) : chunk;
    this.head = undefined;
    for (;;) {
      while (bytes[0] === CR || bytes[0] === LF) bytes = bytes.subarray(1);
      if (!"HTTP/".startsWith(bytes.toString("latin1", 0, 5))) return bytes;
      const end = endOfHead(bytes);
      if (end < 0 && bytes.length <= MOST_HEADER_BYTES) {
        this.head = bytes;
        return undefined;
      }
      if (end < 0 || end > MOST_HEADER_BYTES) return bytes;
      const head = bytes.toString("latin1", 0, end);
      if (!INTERIM.test(head)) {
        const repaired = repairHead(head);
        return repaired === head ? bytes : Buffer.concat([Buffer.from(repaired, "latin1"), bytes.subarray(end)]);
      }
      bytes = bytes.subarray(end);
    }
  }
}
