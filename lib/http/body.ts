import type { Transform } from "node:stream";
import zlib from "node:zlib";
import { isGzip, withoutTrailingBytes } from "../base/gzip";
import { KIB } from "../base/limits";

export interface Body {
  body: Buffer;
  /** There was more than the limit; `body` is the start. */
  truncated: boolean;
}

export interface BodySink {
  write(chunk: Buffer): void;
  end(): void;
}

type Coding = "br" | "gzip" | "deflate";

const MOST_CODINGS = 5;
/** Making even an empty buffer is slow. */
export const NO_BYTES = Buffer.alloc(0);

/** The codings that a Content-Encoding names, in the order in which they are undone. */
function codingsOf(encoding: string): Coding[] {
  const named = encoding.toLowerCase().match(/\b(?:br|gzip|deflate)\b/g) ?? [];
  return (named as Coding[]).reverse().slice(0, MOST_CODINGS);
}

/** Stops as soon as the output passes `maxBytes`. Input that is only a start gives what it holds. */
function decompress(decoder: Transform, input: Body, maxBytes: number): Promise<Body> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (): void => {
      decoder.destroy();
      resolve({ body: Buffer.concat(chunks, Math.min(size, maxBytes)), truncated: input.truncated || size > maxBytes });
    };
    decoder.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) finish();
    });
    decoder.on("end", finish).on("error", input.truncated ? finish : reject);
    decoder.end(input.body);
  });
}

/** Some servers label plain text as gzip, and some send deflate without its zlib header. */
async function decode(coding: Coding, input: Body, maxBytes: number): Promise<Body> {
  const { body } = input;
  if (body.length === 0 || (coding === "gzip" && !isGzip(body)))
    return { body: body.subarray(0, maxBytes), truncated: input.truncated || body.length > maxBytes };
  if (coding === "br") return decompress(zlib.createBrotliDecompress(), input, maxBytes);
  if (coding === "deflate")
    return decompress(((body[0] ?? 0) & 0x0f) === 8 ? zlib.createInflate() : zlib.createInflateRaw(), input, maxBytes);
  return decompress(zlib.createGunzip(), input, maxBytes).catch(() =>
    decompress(zlib.createGunzip(), { ...input, body: withoutTrailingBytes(body) }, maxBytes),
  );
}

/** Collects a body and decompresses it. It is done as soon as it has more than is needed for `maxBytes`. */
export function collectBody(
  encoding: string,
  maxBytes: number,
  done: (body: Body) => void,
  fail: (error: Error) => void,
): BodySink {
  const codings = codingsOf(encoding);
  // Compressed data is never much longer than what it unpacks to.
  const limitWith = (codingsLeft: number): number => (codingsLeft > 0 ? 2 * maxBytes + KIB : maxBytes);
  const limit = limitWith(codings.length);
  const chunks: Buffer[] = [];
  let size = 0;

  async function decodeAll(received: Body): Promise<Body> {
    let body = received;
    for (const [at, coding] of codings.entries()) body = await decode(coding, body, limitWith(codings.length - at - 1));
    return body;
  }

  function finish(): void {
    const whole = chunks.length > 1 ? Buffer.concat(chunks) : (chunks[0] ?? NO_BYTES);
    // Or a large body would be in memory twice for as long as its request is.
    chunks.length = 0;
    const received = { body: whole.subarray(0, limit), truncated: size > limit };
    if (codings.length === 0 || size === 0) done(received);
    else decodeAll(received).then(done, fail);
  }

  return {
    write(chunk) {
      if (size > limit) return;
      chunks.push(chunk);
      size += chunk.length;
      if (size > limit) finish();
    },
    end() {
      if (size <= limit) finish();
    },
  };
}
