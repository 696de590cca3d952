import { EvenSample, repeatedBlocks } from "../../changes/repeats";
import { unpackHashes } from "../../store/database/packed";
import { scanPages } from "../../store/database/scan";
import { sql } from "../../store/database/sql";
import { letOthersIn, write } from "../../store/transaction";
import type { Crawl } from "../crawls";

/** A majority shows as well in a few hundred evenly spread pages as in a million. */
const SAMPLE = 600;
const MOST_LAYOUTS = 2000;
const MOST_RETIRED = 20_000;

/** One sample for each layout, and one of the whole site for the pages whose layout was told apart wrongly. */
async function samplePages(crawl: Crawl): Promise<number[][]> {
  const whole = new EvenSample<number>(SAMPLE);
  const layouts = new Map<number, EvenSample<number>>();
  // Only what this crawl saw: a page that it did not get to still shows the site's old frame.
  const where =
    "p.checkedIn >= :crawl AND p.status < 300 AND p.failure IS NULL AND p.layout IS NOT NULL AND p.contentType <> 'application/pdf'";
  const query = { siteId: crawl.siteId, columns: "p.id, p.layout", where, values: { crawl: crawl.id }, batch: 5000 };
  for await (const pages of scanPages<{ id: number; layout: number }>(query)) {
    for (const { id, layout } of pages) {
      whole.offer(id);
      if (!layouts.has(layout) && layouts.size < MOST_LAYOUTS) layouts.set(layout, new EvenSample(SAMPLE));
      layouts.get(layout)?.offer(id);
    }
  }
  return [...(layouts.size > 1 ? [whole] : []), ...layouts.values()].map(({ items }) => items);
}

function* blocksOf(pageIds: number[]): Generator<number[]> {
  const select = sql<Buffer>("SELECT blocks FROM Content WHERE pageId = ?").pluck();
  for (const id of pageIds) {
    const blocks = select.get(id);
    if (blocks) yield unpackHashes(blocks);
  }
}

/** Finds the blocks that are on most pages of a layout now. Those that no longer are stay known, with the time. */
export async function learnRepeats(crawl: Crawl): Promise<void> {
  const repeated = new Set<number>();
  for (const sample of await samplePages(crawl)) {
    const started = performance.now();
    for (const hash of repeatedBlocks(blocksOf(sample))) repeated.add(hash);
    await letOthersIn(started);
  }
  const { siteId } = crawl;
  await write(() => {
    // A crawl that saw only part of the site can't tell that a block has gone.
    if (crawl.complete)
      sql("UPDATE Repeat SET until = ? WHERE siteId = ? AND until IS NULL").run(crawl.startedAt, siteId);
    const keep = sql("INSERT INTO Repeat (siteId, hash) VALUES (?, ?) ON CONFLICT DO UPDATE SET until = NULL");
    for (const hash of repeated) keep.run(siteId, hash);
    sql(
      `DELETE FROM Repeat WHERE siteId = :siteId AND hash IN (
         SELECT hash FROM Repeat WHERE siteId = :siteId AND until IS NOT NULL ORDER BY until DESC LIMIT -1 OFFSET ${MOST_RETIRED})`,
    ).run({ siteId });
  });
}

/** Gives a test for the blocks that have been repeated at any time since a moment. */
export function loadRepeats(siteId: number): (since: number) => (hash: number) => boolean {
  const rows = sql<{ hash: number; until: number | null }>("SELECT hash, until FROM Repeat WHERE siteId = ?").all(
    siteId,
  );
  const untils = new Map(rows.map(({ hash, until }) => [hash, until ?? Number.POSITIVE_INFINITY]));
  return (since) => (hash) => (untils.get(hash) ?? Number.NEGATIVE_INFINITY) >= since;
}
