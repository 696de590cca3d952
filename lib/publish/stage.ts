import { letOthersIn, sql, write } from "../db/sql";
import { CHOSEN_REASONS, type Reason } from "../listing/reasons";
import type { Omission } from "../sitemaps/omissions";
import type { Site } from "../sites/site";
import { describer, LISTED_PAGE, type ListedPage } from "./describe";
import { type Draft, placePage, removePage } from "./draft";
import { BATCH, type Entry, slices, storedEntries } from "./entries";
import { type GuardNotes, noteLoss, noteTurn } from "./guard-facts";
import { lastTouch } from "./records";

/** With more touched pages than this, walking the whole site in order beats sorting them. */
const FEW_TOUCHES = 20_000;

const TOUCHES = "FROM Touch WHERE siteId = @siteId AND id > @after AND id <= @upTo";
const IN_ORDER = `FROM Page p LEFT JOIN Content c ON c.pageId = p.id
  WHERE p.siteId = @siteId AND p.path > @path AND +p.verdict = 'listed'`;

/** The listed pages among `touched` (or all, or those and all with alternates), in order of path. */
async function* pagesToRead(
  siteId: number,
  touched: number[],
  others: "none" | "with-alternates" | "all",
): AsyncGenerator<ListedPage[]> {
  const ids = JSON.stringify(others === "all" ? [] : touched);
  if (others === "none") {
    const chosen = `SELECT ${LISTED_PAGE} FROM json_each(?) touched CROSS JOIN Page p ON p.id = touched.value
      LEFT JOIN Content c ON c.pageId = p.id WHERE p.verdict = 'listed' ORDER BY p.path`;
    yield* slices(sql<ListedPage>(chosen).all(ids));
    return;
  }
  const some = others === "all" ? "" : "AND (p.hasAlternates OR +p.id IN (SELECT value FROM json_each(@ids)))";
  const next = sql<ListedPage>(`SELECT ${LISTED_PAGE} ${IN_ORDER} ${some} ORDER BY p.path LIMIT ${BATCH}`);
  for (let path: string | undefined = ""; path !== undefined; ) {
    const started = performance.now();
    const pages = next.all({ siteId, path, ids });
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
        placePage(draft, entry, before);
        if (draft.live) noteTurn(notes, entry, before);
        if (omitted.length > 0) addOmissions(siteId, entry.pageId, omitted);
      }
    });
  }
  if (draft.live && draft.pagesDiffer) draft.freshIn = draft.number;
}
