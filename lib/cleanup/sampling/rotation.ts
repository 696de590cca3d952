import { growingCache } from "../../base/cache";
import type { Verdict } from "../../listing/reasons";
import { parsePath, sectionOf } from "../../urls/query";

interface Group {
  size: number;
  /** How many of its URLs this crawl has met so far. */
  met: number;
  isOpen: boolean;
}

const SMALLEST_GROUP = 10;
const FEWEST_A_CRAWL = 3;
/** A group is gone through in this many crawls, unless that would cost more than a tenth of the listed pages each time. */
const CRAWLS_A_ROUND = 14;

/** Spreads the rechecks of large groups of URLs that were never listed over several crawls. */
export class Rotation {
  private readonly groups = growingCache<string, Group>(20_000);

  constructor(
    /** Counts the site's crawls. */
    private readonly turn: number,
    private readonly listedPages: number,
  ) {}

  /** Call for each such URL before asking about any. */
  add(path: string, verdict: Verdict): void {
    const key = keyOf(path, verdict);
    const group = this.groups.get(key) ?? { size: 0, met: 0, isOpen: false };
    group.size++;
    this.groups.set(key, group);
  }

  /** Whether it is this URL's turn. Ask once for each, in the same order on every crawl. */
  isDue(path: string, verdict: Verdict): boolean {
    const group = this.groups.get(keyOf(path, verdict));
    if (!group || group.size < SMALLEST_GROUP) return true;
    const each = Math.max(FEWEST_A_CRAWL, Math.min(group.size / CRAWLS_A_ROUND, this.listedPages / 10));
    const crawls = Math.ceil(group.size / each);
    return group.met++ % crawls === this.turn % crawls;
  }

  /** One of the group has become listable, so the others may have too. */
  reopen(path: string, verdict: Verdict): void {
    const group = this.groups.get(keyOf(path, verdict));
    if (group) group.isOpen = true;
  }

  isOpen(path: string, verdict: Verdict): boolean {
    return this.groups.get(keyOf(path, verdict))?.isOpen ?? false;
  }
}

function keyOf(path: string, verdict: Verdict): string {
  const { pathname, parameters } = parsePath(path);
  return `${verdict} ${sectionOf(pathname)}${parameters.length > 0 ? "?" : ""}`;
}
