/** A fast 53-bit hash, which fits a JavaScript number. For telling contents apart, not for security. */
export function hashText(text: string, seed = 0): number {
  let low = 0x9e3779b1 ^ seed;
  let high = 0x85ebca77 ^ seed;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    low = Math.imul(low ^ unit, 0x01000193);
    low ^= low >>> 15;
    high = Math.imul(high + unit, 0xc2b2ae3d) ^ low;
  }
  return finishHash(low, high);
}

/** Mixes two 32-bit lanes into one 53-bit hash. */
export function finishHash(low: number, high: number): number {
  const a = avalanche(low ^ avalanche(high));
  const b = avalanche(high + a);
  return (b >>> 11) * 2 ** 32 + (a >>> 0);
}

function avalanche(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x7feb352d);
  const twice = Math.imul(once ^ (once >>> 15), 0x846ca68b);
  return twice ^ (twice >>> 16);
}

/** One hash for an ordered list of hashes. */
export function hashList(hashes: Iterable<number>): number {
  let low = 0;
  let high = 1;
  for (const hash of hashes) {
    low = avalanche(low + (hash >>> 0)) ^ high;
    high = avalanche(high + Math.floor(hash / 2 ** 32) + low);
  }
  return finishHash(low, high);
}
