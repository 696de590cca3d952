import type { Page } from "../../generated/prisma/client";
import { NOT_FETCHED } from "../../listing/cleanup";
import type { Verdict } from "../../listing/reasons";
import { scanPages, scanStep } from "../database/scan";
import { sql } from "../database/sql";
import { letOthersIn } from "../transaction";

const AUDITED = [
  ...(["id", "path", "verdict", "evidence", "canonical", "canonicalIgnored", "redirectTo", "noindex"] as const),
  ...(["contentHash", "linkCount", "orphanCrawls", "foundIn", "namedIn", "inSitemap"] as const),
  ...(["needsScript", "hasAlternates", "failure"] as const),
];
const COLUMNS = AUDITED.map((column) => `p.${column}`).join(", ");

export interface AuditedPage extends Pick<Page, (typeof AUDITED)[number]> {
  verdict: Verdict;
}

function withBooleans(page: AuditedPage): AuditedPage {
  page.needsScript = Boolean(page.needsScript);
  page.hasAlternates = Boolean(page.hasAlternates);
  return page;
}

export function auditedPageAt(siteId: number, path: string): AuditedPage | undefined {
  const page = sql<AuditedPage>(`SELECT ${COLUMNS} FROM Page p WHERE siteId = ? AND path = ?`).get(siteId, path);
  return page && withBooleans(page);
}

/** Skips the pages that are sure to pass every check in lib/health/page-checks.ts, so a new check may need a term here. */
const MAY_FAIL = `p.verdict <> 'listed' OR p.linkCount = 0 OR p.needsScript OR p.canonicalIgnored IS NOT NULL
  OR p.failure IS NOT NULL OR coalesce(p.inSitemap, 0) < :sitemapCrawlId
  OR (p.canonical = p.path AND EXISTS (
    SELECT 1 FROM Page t WHERE t.siteId = p.siteId AND t.contentHash = p.contentHash AND t.id <> p.id))`;

/** Its verdict is that of others like it, so nothing was seen that could be reported. */
const PASSED_OVER = `(p.status IS NULL AND coalesce(p.evidence, '') GLOB '${NOT_FETCHED}*')`;

/** The next pages that may fail a check. `sitemapCrawlId` is the full crawl that last read the site's own sitemap, or 0. */
export function pagesToAuditAfter(
  siteId: number,
  sitemapCrawlId: number,
  after: number,
): { rows: AuditedPage[]; cursor: number; more: boolean } {
  const where = `(${MAY_FAIL}) AND NOT ${PASSED_OVER}`;
  const step = scanStep<AuditedPage>({ siteId, columns: COLUMNS, where, values: { sitemapCrawlId } }, after);
  return { ...step, rows: step.rows.map(withBooleans) };
}

/** The last crawl that found any page in the site's own sitemap, or 0. */
export async function lastCrawlWithOwnSitemap(siteId: number): Promise<number> {
  let last = 0;
  for (let cursor = 0, more = true; more; ) {
    const started = performance.now();
    const query = { siteId, columns: "p.id, p.inSitemap", where: "p.inSitemap > :last", values: { last } };
    const step = scanStep<{ id: number; inSitemap: number }>(query, cursor);
    last = Math.max(last, ...step.rows.map(({ inSitemap }) => inSitemap));
    ({ cursor, more } = step);
    await letOthersIn(started);
  }
  return last;
}

/** The paths of up to two listed pages with this content that name themselves as canonical. */
export function selfCanonicalCopies(siteId: number, contentHash: number): string[] {
  return sql<string>(
    `SELECT path FROM Page INDEXED BY Page_siteId_contentHash_idx
     WHERE siteId = ? AND contentHash = ? AND verdict = 'listed' AND canonical = path LIMIT 2`,
  )
    .pluck()
    .all(siteId, contentHash);
}

export function scanListedPaths(siteId: number): AsyncGenerator<{ id: number; path: string }[]> {
  return scanPages({ siteId, columns: "p.id, p.path", where: "p.verdict = 'listed'" });
}

export function pathOfPage(siteId: number, pageId: number): string | undefined {
  return sql<{ path: string }>("SELECT path FROM Page WHERE id = :pageId AND siteId = :siteId").get({ siteId, pageId })
    ?.path;
}
