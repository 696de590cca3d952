import { letOthersIn, sql, write } from "../db/sql";
import { CHOSEN_REASONS, type Reason } from "../listing/reasons";
import type { Omission } from "../sitemaps/omissions";
import type { Site } from "../sites/site";
import { describer, firstPublished, LISTED_PAGE, type ListedPage } from "./describe";
import { type Draft, placePage, removePage } from "./draft";
import { BATCH, bulkRows, type Entry, slices, storedEntries } from "./entries";
import { type GuardNotes, noteLoss, noteTurn } from "./guard-facts";
import { lastTouch } from "./records";

/** With more touched pages than this, walking the whole site in order beats sorting them. */
const FEW_TOUCHES = 20_000;

const TOUCHES = "FROM Touch WHERE siteId = @siteId AND id > @after AND id <= @upTo";

/** The listed pages among `touched` (or all, or those and all with alternates), in order of path. */
async function* pagesToRead(
  siteId: number,
  touched: number[],
  others: "none" | "with-alternates" | "all",
): AsyncGenerator<ListedPage[]> {
  const read = (pages: string, limit: number, parameters: object): ListedPage[] =>
    bulkRows(
      LISTED_PAGE,
      `(SELECT ${LISTED_PAGE} FROM Page p LEFT JOIN Content c ON c.pageId = p.id
        WHERE +p.verdict = 'listed' AND ${pages} ORDER BY p.path LIMIT ${limit}) r`,
      parameters,
    );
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

function addOmissions(siteId: number, pageId: number, omitted: Omission[]): void {
  const insert = sql("INSERT INTO Omission (siteId, pageId, kind, reason, url, detail) VALUES (?, ?, ?, ?, ?, ?)");
  for (const { kind, reason, url, detail } of omitted) insert.run(siteId, pageId, kind, reason, url, detail);
}

/** Brings the draft's entries up to date with the site's pages, reading only those that may have changed. */
export async function stagePages(site: Site, draft: Draft, notes: GuardNotes): Promise<void> {
  const siteId = site.id;
  const range = { siteId, after: draft.touchedUpTo, upTo: Math.max(lastTouch(siteId), draft.touchedUpTo) };
  draft.touchedUpTo = range.upTo;
  draft.complete = Boolean(sql("SELECT 1 FROM Crawl WHERE siteId = ? AND kind = 'full' AND complete").get(siteId));
  const touched = sql<number>(`SELECT DISTINCT pageId ${TOUCHES}`).pluck().all(range);
  const chosen = `SELECT pageId ${TOUCHES} AND verdictBefore IN (${CHOSEN_REASONS.map((code) => `'${code}'`)})`;
  for (const pageId of sql<number>(chosen).pluck().all(range)) notes.letIn.add(pageId);
  await removeUnlisted(draft, touched, notes);

  const wide =
    sql(`SELECT 1 ${TOUCHES} AND wide`).get(range) &&
    sql("SELECT 1 FROM Page WHERE siteId = ? AND hasAlternates").get(siteId);
  const some = wide ? "with-alternates" : "none";
  const describe = describer(site, draft.layout.shape, draft.now);
  for await (const pages of pagesToRead(siteId, touched, draft.afresh || touched.length > FEW_TOUCHES ? "all" : some)) {
    const described = pages.map((page) => {
      const omitted: Omission[] = [];
      return { entry: describe(page, omitted), omitted };
    });
    const ids = pages.map((page) => page.id);
    const published = new Map((draft.live ? storedEntries(ids) : []).map((entry) => [entry.pageId, entry]));
    await write(() => {
      clearOmissions(ids);
      for (const { entry, omitted } of described) {
        const before = published.get(entry.pageId);
        if (entry.news && before?.news) entry.news = firstPublished(entry.news, before.news, draft.now);
        placePage(draft, entry, before);
        if (draft.live) noteTurn(notes, entry, before);
        if (omitted.length > 0) addOmissions(siteId, entry.pageId, omitted);
      }
    });
  }
  if (draft.live && draft.pagesDiffer) draft.freshIn = draft.number;
}
