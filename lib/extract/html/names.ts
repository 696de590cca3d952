const SLOTS = 512;

/** The engine's own single copy of a string, which compares with a literal by address, not letter by letter. */
function interned(text: string): string {
  return Object.keys({ [text]: true })[0] ?? text;
}

/** Looks up tag or attribute names where they stand in a page. The same few recur, so most need no string of their own. */
export class NameTable<Value> {
  private readonly slots: ({ spelling: string; value: Value } | undefined)[] = new Array(SLOTS).fill(undefined);

  /** `describe` gets the name in lower case. */
  constructor(private readonly describe: (name: string) => Value) {}

  at(html: string, start: number, end: number): Value {
    let hash = 0;
    for (let i = start; i < end; i++) hash = (Math.imul(hash, 31) + html.charCodeAt(i)) | 0;
    const slot = (hash ^ (hash >>> 9)) & (SLOTS - 1);
    const known = this.slots[slot];
    if (known?.spelling.length === end - start && html.startsWith(known.spelling, start)) return known.value;
    const spelling = interned(html.slice(start, end));
    const value = this.describe(interned(spelling.toLowerCase()));
    this.slots[slot] = { spelling, value };
    return value;
  }
}
