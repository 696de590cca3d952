import { LIMITS } from "../../base/limits";
import { saveBacklinks, scanBacklinks, scanLinks, scanLinkTargets } from "../../store/crawl/links";
import { write } from "../../store/transaction";

/** Who links to whom, in flat arrays: a million pages take under 100 MB. */
class Backlinks {
  /** For each id from `firstId` on, its place in the other arrays, counted from 1. */
  private readonly places: Uint32Array;
  private readonly counts: Uint32Array;
  private readonly sources: Uint32Array;
  private readonly ofBroken = new Map<number, number[]>();

  constructor(
    ids: number[],
    broken: number[],
    private readonly firstId = ids[0] ?? 0,
  ) {
    this.places = new Uint32Array((ids.at(-1) ?? 0) - firstId + 1);
    for (const [i, id] of ids.entries()) this.places[id - firstId] = i + 1;
    this.counts = new Uint32Array(ids.length + 1);
    this.sources = new Uint32Array((ids.length + 1) * LIMITS.linkSources);
    for (const id of broken) this.ofBroken.set(id, []);
  }

  add(source: number, target: number): void {
    const place = this.places[target - this.firstId];
    if (!place) return;
    const count = this.counts[place] ?? 0;
    this.counts[place] = count + 1;
    if (count < LIMITS.linkSources) this.sources[place * LIMITS.linkSources + count] = source;
    else this.ofBroken.get(target)?.push(source);
  }

  of(target: number): { count: number; sources: ArrayLike<number> } {
    const place = this.places[target - this.firstId] ?? 0;
    const count = this.counts[place] ?? 0;
    const start = place * LIMITS.linkSources;
    const first = this.sources.subarray(start, start + Math.min(count, LIMITS.linkSources));
    const rest = this.ofBroken.get(target);
    return { count, sources: rest ? [...first, ...rest] : first };
  }
}

async function readBacklinks(siteId: number): Promise<Backlinks> {
  const ids: number[] = [];
  const broken: number[] = [];
  for await (const pages of scanLinkTargets(siteId)) {
    for (const { id, isBroken } of pages) {
      ids.push(id);
      if (isBroken) broken.push(id);
    }
  }
  const backlinks = new Backlinks(ids, broken);
  for await (const pages of scanLinks(siteId)) {
    for (const { id, targets } of pages) for (const target of targets) backlinks.add(id, target);
  }
  return backlinks;
}

/** Counts the links to each page, and keeps their first sources: all of them for a broken page. */
export async function countLinks(siteId: number): Promise<void> {
  const backlinks = await readBacklinks(siteId);
  for await (const pages of scanBacklinks(siteId)) {
    await write(() => {
      for (const page of pages) {
        const { count, sources } = backlinks.of(page.id);
        saveBacklinks(page, count, sources);
      }
    });
  }
}
