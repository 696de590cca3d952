import { createListIndexes, FEW_ROWS, hasListIndexes, searchKey } from "../../store/database/list-indexes";
import { sql } from "../../store/database/sql";
import { letOthersIn, write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { foldersAbove } from "./folders";

interface Backlog {
  pageId: number;
  isNew: number;
  /** Null once the page is deleted. */
  title: string | null;
  path: string;
}

const BATCH = 1000;

function tallyFolders(siteId: number, pages: Backlog[]): void {
  const changes = new Map<string, { parent: string; by: number }>();
  for (const { path, isNew, title } of pages) {
    const by = isNew - Number(title === null);
    let parent = "/";
    for (const folder of by === 0 ? [] : foldersAbove(path)) {
      changes.set(folder, { parent, by: by + (changes.get(folder)?.by ?? 0) });
      parent = folder;
    }
  }
  const add = sql(
    "INSERT INTO FolderTally VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
  );
  const dropEmpty = sql("DELETE FROM FolderTally WHERE siteId = ? AND parent = ? AND path = ? AND count = 0");
  for (const [path, { parent, by }] of changes) {
    add.run(siteId, parent, path, by);
    if (by <= 0) dropEmpty.run(siteId, parent, path);
  }
}

function indexBatch(siteId: number): number {
  const pages = sql<Backlog>(
    `SELECT pageId, isNew, title, coalesce(path, deletedPath) AS path FROM PageBacklog LEFT JOIN Page ON id = pageId
     WHERE PageBacklog.siteId = ? ORDER BY pageId LIMIT ${BATCH}`,
  ).all(siteId);
  const forget = sql(`DELETE FROM PageSearch WHERE rowid = ${searchKey("?", "?")}`);
  const learn = sql(`INSERT INTO PageSearch (rowid, text) VALUES (${searchKey("?", "?")}, ?)`);
  for (const { pageId, isNew } of pages) if (!isNew) forget.run(siteId, pageId);
  for (const { pageId, path, title } of pages) {
    // Padded, so that the last two characters also start a trigram, which is how short text is found.
    if (title !== null) learn.run(siteId, pageId, `${displayPath(path)}\n${title}\n\n`);
  }
  tallyFolders(siteId, pages);
  sql("DELETE FROM PageBacklog WHERE siteId = ? AND pageId <= ?").run(siteId, pages.at(-1)?.pageId ?? 0);
  return pages.length;
}

/** Brings search and the folder counts up to date, once any site is large enough to need them. */
export async function indexPages(signal?: AbortSignal): Promise<void> {
  if (!hasListIndexes()) {
    if (!sql(`SELECT 1 FROM Tally GROUP BY siteId HAVING sum(count) > ${FEW_ROWS}`).get()) return;
    await createListIndexes();
  }
  const nextSite = sql<number | null>("SELECT min(siteId) FROM PageBacklog WHERE siteId > ?").pluck();
  // Sites take turns. A round with no full batch is the last, since a running crawl always leaves something.
  for (let busy = true; busy && !signal?.aborted; ) {
    busy = false;
    for (let siteId = nextSite.get(0); siteId; siteId = nextSite.get(siteId)) {
      const started = performance.now();
      if ((await write(indexBatch.bind(null, siteId))) === BATCH) busy = true;
      await letOthersIn(started);
    }
  }
}
