/**
 * Maps one list after another, and reuses the result for an item that stands where it stood in the last list, counted
 * from either end. A page's links mostly do, between its menu and its footer, and this is quicker than any lookup.
 */
export class Echo<Item, Result> {
  private items: readonly Item[] = [];
  private results: readonly Result[] = [];

  map(items: readonly Item[], compute: (item: Item) => Result): readonly Result[] {
    const { items: last, results } = this;
    const shift = last.length - items.length;
    this.results = items.map((item, at) => {
      if (at < last.length && item === last[at]) return results[at] as Result;
      return at + shift >= 0 && item === last[at + shift] ? (results[at + shift] as Result) : compute(item);
    });
    this.items = items;
    return this.results;
  }
}
