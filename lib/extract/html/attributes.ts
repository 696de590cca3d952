export interface Attributes {
  readonly size: number;
  get(name: string): string | undefined;
  has(name: string): boolean;
}

/** An element has so few attributes that a list is made and searched far faster than a Map. */
export class AttributeList implements Attributes {
  /** Each name, then its value. */
  private readonly items: string[] = [];

  get size(): number {
    return this.items.length / 2;
  }

  get(name: string): string | undefined {
    const { items } = this;
    for (let i = 0; i < items.length; i += 2) if (items[i] === name) return items[i + 1];
    return undefined;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  add(name: string, value: string): void {
    this.items.push(name, value);
  }
}
