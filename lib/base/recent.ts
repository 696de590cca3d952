interface Kept<Key, Value> {
  key: Key;
  value: Value;
}

/** Remembers at least the `size` values that were used last, and at most twice as many. */
export class Recent<Key, Value> {
  private newer = new Map<Key, Kept<Key, Value>>();
  private older = new Map<Key, Kept<Key, Value>>();

  constructor(private readonly size: number) {}

  get(key: Key): Value | undefined {
    const fresh = this.newer.get(key);
    if (fresh) return fresh.value;
    const aged = this.older.get(key);
    if (aged) this.keep(aged);
    return aged?.value;
  }

  set(key: Key, value: Value): void {
    this.keep({ key, value });
  }

  /** Under the key that was set: an equal one may be a slice that keeps a whole page in memory. */
  private keep(kept: Kept<Key, Value>): void {
    if (this.newer.size >= this.size) {
      this.older = this.newer;
      this.newer = new Map();
    }
    this.newer.set(kept.key, kept);
  }
}
