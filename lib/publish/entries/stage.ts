import { CHOSEN_REASONS, type Reason } from "../../listing/reasons";
import type { Omission } from "../../sitemaps/omissions";
import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { batches, letOthersIn, write } from "../../store/transaction";
import { type Draft, placePages, removePage } from "../draft";
import { writeFirstFiles } from "../files/first-files";
import { type GuardNotes, noteChange, noteLoss } from "../guard/facts";
import { lastTouch } from "../versions/records";
import { describer, firstPublished, type ListedPage, listedPages } from "./describe";
import { BATCH, bulkRows, type Entry, slices, storedEntries } from "./entries";
import { stageFirstEntries } from "./first-entries";
import { addOmissions } from "./omissions";

/** With more touched pages than this, walking the whole site in order beats sorting them. */
const FEW_TOUCHES = 20_000;

/** The pages that were touched, each once. Those that an editor let in are noted for the guard. */
async function readTouches(
  range: { siteId: number; after: number; upTo: number },
  notes: GuardNotes,
): Promise<{ touched: number[]; wide: boolean }> {
  const columns = ["id", "pageId", "verdictBefore", "wide"];
  const from = `(SELECT ${columns} FROM Touch WHERE siteId = @siteId AND id > @after AND id <= @upTo
    ORDER BY id LIMIT ${BATCH}) r`;
  const read = (after: number): { id: number; pageId: number; verdictBefore: Reason | null; wide: number }[] =>
    bulkRows(columns, from, { ...range, after });
  const touched = new Set<number>();
  let wide = false;
  for await (const touches of batches(read, range.after)) {
    for (const touch of touches) {
      touched.add(touch.pageId);
      wide ||= Boolean(touch.wide);
      if (touch.verdictBefore && CHOSEN_REASONS.includes(touch.verdictBefore)) notes.included.add(touch.pageId);
    }
  }
  return { touched: [...touched], wide };
}

/** The listed pages among `touched` (or all, or those and all with alternates), in order of path. */
async function* pagesToRead(
  siteId: number,
  touched: number[],
  others: "none" | "with-alternates" | "all",
): AsyncGenerator<ListedPage[]> {
  const read = (pages: string, limit: number, parameters: object): ListedPage[] =>
    listedPages(`+p.verdict = 'listed' AND ${pages} ORDER BY p.path LIMIT ${limit}`, parameters);
  const ids = JSON.stringify(others === "all" ? [] : touched);
  const isTouched = "p.id IN (SELECT value FROM json_each(@ids))";
  if (others === "none") {
    yield* slices(read(isTouched, FEW_TOUCHES, { ids }));
    return;
  }
  const wanted = others === "all" ? "1" : `(p.hasAlternates OR +${isTouched})`;
  for (let path: string | undefined = ""; path !== undefined; ) {
    const started = performance.now();
    const pages = read(`p.siteId = @siteId AND p.path > @path AND ${wanted}`, BATCH, { siteId, path, ids });
    if (pages.length > 0) yield pages;
    path = pages.at(-1)?.path;
    await letOthersIn(started);
  }
}

async function removeUnlisted(draft: Draft, touched: number[], notes: GuardNotes): Promise<void> {
  const unlisted = sql<Pick<Entry, "pageId" | "path" | "language"> & { id: number; verdict: Reason | null }>(
    `SELECT e.id, e.pageId, e.path, e.language, p.verdict FROM json_each(?) touched
     CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = touched.value AND e.toVersion IS NULL
     LEFT JOIN Page p ON p.id = e.pageId WHERE p.verdict IS NOT 'listed'`,
  );
  for await (const ids of slices(touched)) {
    await write(() => {
      for (const entry of unlisted.all(JSON.stringify(ids))) {
        // A page is only forgotten long after it was last found.
        const reason = entry.verdict ?? "not-found";
        removePage(draft, entry, reason);
        if (!CHOSEN_REASONS.includes(reason)) noteLoss(notes, entry, reason);
      }
    });
    await write(() => clearOmissions(ids));
  }
}

function clearOmissions(pageIds: number[]): void {
  sql("DELETE FROM Omission WHERE pageId IN (SELECT value FROM json_each(?))").run(JSON.stringify(pageIds));
}

/** Brings the draft's entries up to date with the site's pages, reading only those that may have changed. */
export async function stagePages(site: Site, draft: Draft, notes: GuardNotes): Promise<void> {
  const siteId = site.id;
  const range = { siteId, after: draft.touchedUpTo, upTo: Math.max(lastTouch(siteId), draft.touchedUpTo) };
  draft.touchedUpTo = range.upTo;
  draft.complete = Boolean(sql("SELECT 1 FROM Crawl WHERE siteId = ? AND kind = 'full' AND complete").get(siteId));
  const listed = sql<number>("SELECT count FROM VerdictCount WHERE siteId = ? AND verdict = 'listed'")
    .pluck()
    .get(siteId);
  if (!draft.live && (listed ?? 0) > BATCH) {
    await stageFirstEntries(site, draft);
    return writeFirstFiles(draft);
  }
  const { touched, wide } = await readTouches(range, notes);
  await removeUnlisted(draft, touched, notes);

  const translated = wide && sql("SELECT 1 FROM Page WHERE siteId = ? AND hasAlternates").get(siteId);
  const some = translated ? "with-alternates" : "none";
  const describe = describer(site, draft.layout.shape, draft.now);
  const hasOmissions = sql("SELECT 1 FROM Omission WHERE siteId = ?").get(siteId);
  const all = draft.afresh || draft.live?.layout.rules !== draft.layout.rules || touched.length > FEW_TOUCHES;
  for await (const pages of pagesToRead(siteId, touched, all ? "all" : some)) {
    const ids = pages.map((page) => page.id);
    const published = new Map((draft.live ? storedEntries(ids) : []).map((entry) => [entry.pageId, entry]));
    const described = pages.map((page) => {
      const omitted: Omission[] = [];
      const entry = describe(page, omitted);
      const before = published.get(page.id);
      if (entry.news && before?.news) entry.news = firstPublished(entry.news, before.news, draft.now);
      if (draft.live) noteChange(notes, entry, before);
      return { entry, before, omitted };
    });
    await write(() => {
      placePages(draft, described);
      if (hasOmissions) clearOmissions(ids);
      addOmissions(siteId, described);
    });
  }
  if (draft.live && draft.pagesDiffer) draft.freshIn = draft.number;
}
