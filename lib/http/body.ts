import type { Transform } from "node:stream";
import zlib from "node:zlib";

export interface Body {
  body: Buffer;
  /** There was more than the limit; `body` is the start. */
  truncated: boolean;
}

export interface BodySink {
  write(chunk: Buffer): void;
  end(): void;
  discard(): void;
}

function decoderFor(encoding: string, start: Buffer): Transform | undefined {
  if (encoding === "br") return zlib.createBrotliDecompress();
  // Some servers label plain text as gzip, and some send deflate without its zlib header.
  if (/^(x-)?gzip$/.test(encoding)) return start[0] === 0x1f ? zlib.createGunzip() : undefined;
  if (encoding !== "deflate") return undefined;
  return ((start[0] ?? 0) & 0x0f) === 8 ? zlib.createInflate() : zlib.createInflateRaw();
}

/** Collects a body, decompressing as it comes, and is done as soon as it passes `maxBytes`. */
export function collectBody(
  encoding: string,
  maxBytes: number,
  done: (body: Body) => void,
  fail: (error: Error) => void,
): BodySink {
  const chunks: Buffer[] = [];
  let size = 0;
  let received = 0;
  let decoder: Transform | undefined;

  const finish = (): void => {
    const whole = (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks);
    done({ body: whole.subarray(0, maxBytes), truncated: size > maxBytes });
  };
  const keep = (chunk: Buffer): void => {
    if (size > maxBytes) return;
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) finish();
  };
  return {
    write(chunk) {
      if (received === 0) decoder = decoderFor(encoding, chunk)?.on("data", keep).on("end", finish).on("error", fail);
      received += chunk.length;
      if (!decoder) keep(chunk);
      // No honest stream is longer than what it unpacks to, so the rest would only fill memory.
      else if (received - chunk.length <= 2 * maxBytes) decoder.write(chunk);
    },
    end: () => (decoder ? void decoder.end() : finish()),
    discard: () => void decoder?.destroy(),
  };
}
