import type { Content, Page } from "../../generated/prisma/client";
import { sql } from "../database/sql";
import { letOthersIn } from "../transaction";
import { BATCH, bulkRows, slices } from "./bulk";

export type ListedPage = Pick<
  Page,
  "id" | "path" | "spelling" | "title" | "date" | "revision" | "changefreq" | "priority" | "statedPublished"
> &
  Pick<Content, "language" | "media" | "alternates"> & { mediaChoice: string | null };

const LISTED_PAGE: readonly (keyof ListedPage)[] = [
  "id",
  "path",
  "spelling",
  "title",
  "date",
  "revision",
  "changefreq",
  "priority",
  "statedPublished",
  "language",
  "media",
  "alternates",
];

/** The pages that meet an SQL condition on Page `p` and Content `c`, which may go on to order and limit them. */
export function pagesWhere(condition: string, parameters: object): ListedPage[] {
  const choice = "SELECT media FROM Choice WHERE siteId = p.siteId AND path = p.path";
  const from = `(SELECT ${LISTED_PAGE}, iif(c.media IS NULL, NULL, (${choice})) AS mediaChoice
    FROM Page p LEFT JOIN Content c ON c.pageId = p.id WHERE ${condition}) r`;
  return bulkRows([...LISTED_PAGE, "mediaChoice"], from, parameters);
}

const HAS_ID = "p.id IN (SELECT value FROM json_each(@ids))";

/** The listed pages among `pageIds`, in order of path. All are read and sorted at once. */
export function listedPagesAmong(pageIds: number[]): AsyncGenerator<ListedPage[]> {
  const condition = `+p.verdict = 'listed' AND ${HAS_ID} ORDER BY p.path LIMIT @limit`;
  return slices(pagesWhere(condition, { ids: JSON.stringify(pageIds), limit: pageIds.length }));
}

async function* listedPagesByPath(siteId: number, wanted: string, parameters = {}): AsyncGenerator<ListedPage[]> {
  const condition = `+p.verdict = 'listed' AND p.siteId = @siteId AND p.path > @path AND ${wanted}
    ORDER BY p.path LIMIT ${BATCH}`;
  for (let path: string | undefined = ""; path !== undefined; ) {
    const started = performance.now();
    const pages = pagesWhere(condition, { siteId, path, ...parameters });
    if (pages.length > 0) yield pages;
    path = pages.at(-1)?.path;
    await letOthersIn(started);
  }
}

/** In order of path. */
export function allListedPages(siteId: number): AsyncGenerator<ListedPage[]> {
  return listedPagesByPath(siteId, "1");
}

/** The listed pages that have alternates or are among `pageIds`, in order of path. */
export function translatedPagesAnd(siteId: number, pageIds: number[]): AsyncGenerator<ListedPage[]> {
  return listedPagesByPath(siteId, `(p.hasAlternates OR +${HAS_ID})`, { ids: JSON.stringify(pageIds) });
}

/** The page's description, unless that is the site-wide one, else the start of its text. */
export function descriptionOrExcerpt(pageId: number, siteWide: string | null): string {
  const summary = sql<string | null>(
    "SELECT coalesce(nullif(nullif(description, ''), ?), excerpt) FROM Content WHERE pageId = ?",
  );
  return summary.pluck().get(siteWide, pageId) ?? "";
}

/** The path that the page had before a parameter was dropped from it. */
export function firstPathOf(pageId: number): string | undefined {
  return sql<string | null>("SELECT firstPath FROM Page WHERE id = ?").pluck().get(pageId) ?? undefined;
}

/** The date that the page had when a crawl first found it new. */
export function dateWhenNew(pageId: number): number | null {
  const first = sql<number | null>(
    "SELECT dateAfter FROM Change WHERE pageId = ? AND kind = 'new' ORDER BY id LIMIT 1",
  );
  return first.pluck().get(pageId) ?? null;
}

interface AlternatePage extends Pick<Page, "path" | "spelling" | "verdict"> {
  /** Not 0 or null if its alternates hold `backUrl` as it is spelt. That is usual, and `alternates` is then not read. */
  linksBack: number | null;
  alternates: string | null;
}

/** The page that the one at `backUrl` names as an alternate. */
export function findAlternatePage(siteId: number, path: string, backUrl: string): AlternatePage | undefined {
  return sql<AlternatePage>(
    `SELECT path, spelling, verdict, instr(alternates, @url) AS linksBack,
       iif(instr(alternates, @url), NULL, alternates) AS alternates
     FROM Page LEFT JOIN Content ON pageId = id WHERE siteId = @siteId AND path = @path`,
  ).get({ siteId, path, url: JSON.stringify(backUrl) });
}
