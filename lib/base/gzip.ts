import { type InflateRaw, inflateRawSync } from "node:zlib";
import { LIMITS } from "./limits";

// The parts of a gzip member (RFC 1952 §2.3).
const FIXED_HEADER = 10;
const TRAILER = 8;
const FLAGS = { headerChecksum: 2, extra: 4, name: 8, comment: 16 };

export function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function headerLength(member: Buffer): number {
  const flags = member.readUInt8(3);
  let length = FIXED_HEADER;
  if (flags & FLAGS.extra) length += 2 + member.readUInt16LE(length);
  if (flags & FLAGS.name) length = member.indexOf(0, length) + 1;
  if (flags & FLAGS.comment) length = member.indexOf(0, length) + 1;
  return flags & FLAGS.headerChecksum ? length + 2 : length;
}

/**
 * The gzip data without what follows it, such as a cache's comment, which browsers ignore and zlib refuses. Only
 * decompressing finds the end, so call it after zlib has failed. Throws if the data is damaged.
 */
export function withoutTrailingBytes(bytes: Buffer): Buffer {
  let end = 0;
  let room = LIMITS.importedSitemapBytes;
  while (isGzip(bytes.subarray(end))) {
    end += headerLength(bytes.subarray(end));
    const inflated: unknown = inflateRawSync(bytes.subarray(end), { info: true, maxOutputLength: Math.max(room, 1) });
    const { buffer, engine } = inflated as { buffer: Buffer; engine: InflateRaw };
    room -= buffer.length;
    end += engine.bytesWritten + TRAILER;
  }
  return bytes.subarray(0, end);
}
