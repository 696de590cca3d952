import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

// Nearly as small as the fastest deflate, in well under its time.
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0, [constants.BROTLI_PARAM_LGWIN]: 16 } };
const encoder = new TextEncoder();
const scratch = new Uint8Array(128 * 1024);

/** A page's lines, compressed for keeping. */
export function packLines(lines: string[]): Buffer {
  const text = lines.join("\n");
  // Encoding into a reused buffer saves a pass to measure the text.
  const { read, written } = encoder.encodeInto(text, scratch);
  return brotliCompressSync(read === text.length ? scratch.subarray(0, written) : text, FAST);
}

export function unpackLines(bytes: Uint8Array): string[] {
  return brotliDecompressSync(bytes).toString().split("\n");
}
