import type { Source } from "./source";

const SLOTS = 512;
/** No name that means anything is longer. */
const LONGEST = 200;

/** The engine's own single copy of a string, which compares with a literal by address, not letter by letter. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}

/** Looks up tag or attribute names where they stand in a page. The same few recur, so most need no string of their own. */
export class NameTable<Value> {
  private readonly slots: ({ spelling: Uint8Array; value: Value } | undefined)[] = new Array(SLOTS).fill(undefined);

  /** `describe` gets the name in lower case. */
  constructor(private readonly describe: (name: string) => Value) {}

  at(source: Source, start: number, end: number): Value {
    const { bytes } = source;
    const length = Math.min(end - start, LONGEST);
    let hash = 0;
    for (let i = 0; i < length; i++) hash = (Math.imul(hash, 31) + (bytes[start + i] ?? 0)) | 0;
    const slot = (hash ^ (hash >>> 9)) & (SLOTS - 1);
    const known = this.slots[slot];
    if (known !== undefined && known.spelling.length === length) {
      let same = 0;
      while (same < length && known.spelling[same] === bytes[start + same]) same++;
      if (same === length) return known.value;
    }
    const value = this.describe(interned(source.slice(start, start + length).toLowerCase()));
    this.slots[slot] = { spelling: new Uint8Array(bytes.subarray(start, start + length)), value };
    return value;
  }
}
