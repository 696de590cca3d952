import { hashList } from "../base/hash";

const FEWEST_PAGES = 5;

/** The blocks on more than half, and at least five, of these pages. The first block of each is its title. */
export function repeatedBlocks(pages: Iterable<number[]>): number[] {
  const distinct = new Set<number>();
  const counts = new Map<number, number>();
  for (const [, ...blocks] of pages) {
    // Copies count once, or a maintenance page shown everywhere would be learned as the site's frame.
    const whole = hashList(blocks);
    if (distinct.has(whole)) continue;
    distinct.add(whole);
    for (const hash of new Set(blocks)) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  }
  return [...counts].filter(([, count]) => count >= FEWEST_PAGES && count > distinct.size / 2).map(([hash]) => hash);
}

/** Keeps an evenly spread part of a series of unknown length, between half of `most` and `most` items. */
export class EvenSample<T> {
  items: T[] = [];
  private stride = 1;
  private offered = 0;

  constructor(private readonly most: number) {}

  offer(item: T): void {
    if (this.offered++ % this.stride !== 0) return;
    this.items.push(item);
    if (this.items.length <= this.most) return;
    this.items = this.items.filter((_, i) => i % 2 === 0);
    this.stride *= 2;
  }
}
