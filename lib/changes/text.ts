import { deflateRawSync, inflateRawSync } from "node:zlib";

/** A page's lines, compressed for keeping. */
export function packLines(lines: string[]): Buffer {
  return deflateRawSync(lines.join("\n"), { level: 1 });
}

export function unpackLines(bytes: Uint8Array): string[] {
  return inflateRawSync(bytes).toString().split("\n");
}
