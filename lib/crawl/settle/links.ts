import { LIMITS } from "../../base/limits";
import { VERDICTS, type Verdict } from "../../listing/reasons";
import { packIds, unpackIds } from "../../store/database/packed";
import { scanPages } from "../../store/database/scan";
import { sql } from "../../store/database/sql";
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

  of(target: number): { count: number; sources: Buffer } {
    const place = this.places[target - this.firstId] ?? 0;
    const count = this.counts[place] ?? 0;
    const start = place * LIMITS.linkSources;
    const first = this.sources.subarray(start, start + Math.min(count, LIMITS.linkSources));
    const rest = this.ofBroken.get(target);
    return { count, sources: packIds(rest ? [...first, ...rest] : first) };
  }
}

async function gather(siteId: number): Promise<Backlinks> {
  const ids: number[] = [];
  const broken: number[] = [];
  for await (const pages of scanPages<{ id: number; verdict: Verdict }>({
    siteId,
    columns: "p.id, p.verdict",
    where: "1",
    batch: 5000,
  })) {
    for (const { id, verdict } of pages) {
      ids.push(id);
      if (VERDICTS[verdict].group === "error") broken.push(id);
    }
  }
  const backlinks = new Backlinks(ids, broken);
  const linking = scanPages<{ id: number; links: Buffer | null; target: number | null }>({
    siteId,
    columns: `p.id, iif(p.status < 300, c.links, NULL) AS links,
      iif(p.status < 300, NULL, (SELECT id FROM Page t WHERE t.siteId = p.siteId AND t.path = p.redirectTo)) AS target`,
    join: "LEFT JOIN Content c ON c.pageId = p.id",
    where: "p.status < 400 AND p.verdict NOT IN ('unreachable', 'not-a-page', 'own-file')",
    batch: 2000,
  });
  for await (const pages of linking) {
    for (const { id, links, target } of pages) {
      if (links) for (const linked of unpackIds(links)) backlinks.add(id, linked);
      if (target !== null && target !== id) backlinks.add(id, target);
    }
  }
  return backlinks;
}

/** Counts the links to each page, and keeps their first sources: all of them for a broken page. */
export async function countLinks(siteId: number): Promise<void> {
  const backlinks = await gather(siteId);
  const stored = scanPages<{ id: number; linkCount: number; sources: Buffer | null }>({
    siteId,
    columns: "p.id, p.linkCount, b.sources",
    join: "LEFT JOIN Backlinks b ON b.pageId = p.id",
    where: "1",
    batch: 2000,
  });
  for await (const pages of stored) {
    await write(() => {
      for (const page of pages) {
        const { count, sources } = backlinks.of(page.id);
        if (count !== page.linkCount) sql("UPDATE Page SET linkCount = ? WHERE id = ?").run(count, page.id);
        if (page.sources ? page.sources.equals(sources) : count === 0) continue;
        sql("INSERT OR REPLACE INTO Backlinks (pageId, sources) VALUES (?, ?)").run(page.id, sources);
      }
    });
  }
}
