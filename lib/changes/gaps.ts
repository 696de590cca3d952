import { diffArrays } from "diff";

export interface Block {
  hash: number;
  line?: string;
}

/** A place where two versions differ, between two blocks that they share (0 at either end of the page). */
export interface Gap {
  removed: Block[];
  added: Block[];
  after: number;
  before: number;
}

// Aligning takes time with the square of the differences. Past this many, they count as one gap.
const MOST_DIFFERENCES = 400;

export function findGaps(before: Block[], after: Block[]): Gap[] {
  const parts = diffArrays(before, after, {
    comparator: (left, right) => left.hash === right.hash,
    maxEditLength: MOST_DIFFERENCES,
  });
  if (!parts) return [{ removed: before, added: after, after: 0, before: 0 }];
  const gaps: Gap[] = [];
  let open: Gap | undefined;
  let lastShared = 0;
  for (const part of parts) {
    if (part.added || part.removed) {
      if (!open) {
        open = { removed: [], added: [], after: lastShared, before: 0 };
        gaps.push(open);
      }
      (part.added ? open.added : open.removed).push(...part.value);
    } else {
      if (open) open.before = part.value[0]?.hash ?? 0;
      open = undefined;
      lastShared = part.value.at(-1)?.hash ?? 0;
    }
  }
  return gaps;
}

/** The blocks of `blocks` that `others` lacks, counting repeats. */
function unmatched(blocks: Block[], others: Block[]): Block[] {
  const left = new Map<number, number>();
  for (const { hash } of others) left.set(hash, (left.get(hash) ?? 0) + 1);
  return blocks.filter(({ hash }) => {
    const count = left.get(hash) ?? 0;
    left.set(hash, count - 1);
    return count <= 0;
  });
}

/** The difference as one gap, for a page whose blocks come in a new order each time. */
export function findUnorderedGaps(before: Block[], after: Block[]): Gap[] {
  return [{ removed: unmatched(before, after), added: unmatched(after, before), after: 0, before: 0 }];
}
