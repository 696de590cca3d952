export interface Limit {
  count: number;
  bytes: number;
}

/** A page as one file writes it. */
export interface Item {
  id: number;
  path: string;
  text: string;
  bytes: number;
}

export interface Shard {
  /** Its number, from 1. */
  part: number;
  ids: Uint32Array;
  bytes: number;
}

interface Packing<T extends Item> {
  limit: Limit;
  /** Number the files with no gap. */
  gapless: boolean;
  /** In the order of `ids`. */
  render(ids: number[]): Promise<T[]>;
  /** Called for each file whose items changed, in code-point order. After a repack, the last call for a part counts. */
  write(part: number, items: T[]): Promise<void>;
}

export interface PageChanges {
  /** Pages that now belong in these files and may be new to them, in order of path. */
  added: number[];
  left(id: number): boolean;
  changed(id: number): boolean;
}

/** Added pages are rendered this many at a time, so that only one file's text is ever held. */
const LOOK_AHEAD = 2000;

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : Number(a.path > b.path);
}

interface ItemQueue<T> {
  /** The next item, if it is rendered already. `refill` renders more when it is not. */
  first(): T | undefined;
  refill(): Promise<T | undefined>;
  advance(): unknown;
  putBack(item: T): unknown;
}

function itemQueue<T extends Item>(ids: number[], render: Packing<T>["render"]): ItemQueue<T> {
  let next = 0;
  /** Reversed: the next item is last. */
  let ready: T[] = [];
  return {
    first: () => ready.at(-1),
    advance: () => ready.pop(),
    putBack: (item) => ready.push(item),
    async refill() {
      for (; ready.length === 0 && next < ids.length; next += LOOK_AHEAD) {
        ready = (await render(ids.slice(next, next + LOOK_AHEAD))).reverse();
      }
      return ready.at(-1);
    },
  };
}

async function fill<T extends Item>(shards: Shard[], changes: PageChanges, packing: Packing<T>): Promise<Shard[]> {
  const { limit } = packing;
  const queue = itemQueue(changes.added, packing.render);
  const lastPart = shards.at(-1)?.part ?? 0;
  const fits = (count: number, bytes: number, item: T): boolean =>
    count === 0 || (count < limit.count && bytes + item.bytes <= limit.bytes);
  const filled: Shard[] = [];
  for (let part = 1; (await queue.refill()) || part <= lastPart; part++) {
    const old = shards.find((shard) => shard.part === part);
    const first = queue.first();
    const takesMore = first && old && fits(old.ids.length, old.bytes, first);
    if (old && !takesMore && !old.ids.some((id) => changes.left(id) || changes.changed(id))) {
      filled.push(old);
      continue;
    }
    const items = await packing.render(Array.from(old?.ids ?? []).filter((id) => !changes.left(id)));
    let bytes = items.reduce((sum, item) => sum + item.bytes, 0);
    // Pages that have outgrown their file move on, like new ones.
    while (items.length > 1 && (bytes > limit.bytes || items.length > limit.count)) {
      const item = items.pop() as T;
      bytes -= item.bytes;
      queue.putBack(item);
    }
    for (
      let item = queue.first();
      item && fits(items.length, bytes, item);
      item = queue.first() ?? (await queue.refill())
    ) {
      items.push(item);
      bytes += item.bytes;
      queue.advance();
    }
    if (items.length === 0) continue;
    await packing.write(part, items.sort(byPath));
    filled.push({ part, bytes, ids: new Uint32Array(items.map((item) => item.id)) });
  }
  return filled;
}

function notYetPlaced(shards: Shard[], added: number[]): number[] {
  if (shards.length === 0 || added.length === 0) return added;
  const fresh = new Set(added);
  for (const shard of shards) for (const id of shard.ids) fresh.delete(id);
  return [...fresh];
}

/**
 * Brings a run of numbered files up to date, writing only those that change. A page stays in its file, and a new one
 * takes the first with room. With two files more than needed, the last ones are emptied into the rest.
 */
export async function pack<T extends Item>(
  shards: Shard[],
  changes: PageChanges,
  packing: Packing<T>,
): Promise<Shard[]> {
  const filled = await fill(shards, { ...changes, added: notYetPlaced(shards, changes.added) }, packing);
  const count = filled.reduce((sum, shard) => sum + shard.ids.length, 0);
  const bytes = filled.reduce((sum, shard) => sum + shard.bytes, 0);
  const needed = Math.max(Math.ceil(count / packing.limit.count), Math.ceil(bytes / packing.limit.bytes));
  const hasGap = packing.gapless && filled.some((shard, index) => shard.part !== index + 1);
  if (filled.length < needed + 2 && !hasGap) return filled;
  const kept = filled.filter((shard) => shard.part <= needed);
  const added = filled.slice(kept.length).flatMap((shard) => Array.from(shard.ids));
  return fill(kept, { added, left: () => false, changed: () => false }, packing);
}
