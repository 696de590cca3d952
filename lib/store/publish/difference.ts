import type { Reason } from "../../listing/reasons";

/** How the URLs of one version differ from those of another. */
export interface Difference {
  added: number;
  redated: number;
  removed: Partial<Record<Reason, number>>;
}

export function noDifference(): Difference {
  return { added: 0, redated: 0, removed: {} };
}

export function removedCount({ removed }: Pick<Difference, "removed">): number {
  return Object.values(removed).reduce((sum, count) => sum + count, 0);
}
