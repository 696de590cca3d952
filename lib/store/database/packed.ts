/** A copy, because a blob's bytes need not be aligned for wider numbers. */
function aligned(bytes: Uint8Array): ArrayBuffer {
  return new Uint8Array(bytes).buffer;
}

export function packIds(ids: ArrayLike<number>): Buffer {
  return Buffer.from(new Uint32Array(ids).buffer);
}

export function unpackIds(bytes: Uint8Array): Uint32Array {
  return new Uint32Array(aligned(bytes));
}

export function packHashes(hashes: ArrayLike<number>): Buffer {
  return Buffer.from(new Float64Array(hashes).buffer);
}

export function unpackHashes(bytes: Uint8Array): number[] {
  return Array.from(new Float64Array(aligned(bytes)));
}
