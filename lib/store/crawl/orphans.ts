import { scanPages } from "../database/scan";
import { sql } from "../database/sql";
import { IN_OPEN_INCIDENT } from "../monitor/incident-pages";
import type { Crawl } from "./types";

interface OrphanCandidate {
  id: number;
  path: string;
  /** No page links to it, and no source named it in this crawl. */
  isOrphan: number;
  orphanCrawls: number;
  orphanSince: number | null;
  /** It is listed or in an incident, an editor has made a choice on it, or a restore could publish it despite its withdrawal. */
  isWanted: number;
}

const IS_ORPHAN = "(p.linkCount = 0 AND coalesce(p.namedIn, 0) < :crawl)";
const HAS_CHOICE = "EXISTS (SELECT 1 FROM Choice h WHERE h.siteId = p.siteId AND h.path = p.path)";
const IS_RESTORABLE = `(EXISTS (SELECT 1 FROM Withdrawal w WHERE w.siteId = p.siteId AND w.path = p.path)
  AND EXISTS (SELECT 1 FROM Entry WHERE pageId = p.id))`;

/** The pages that are orphans now, or were at the last complete crawl. */
export function scanOrphans({ id, siteId }: Crawl): AsyncGenerator<OrphanCandidate[]> {
  return scanPages({
    siteId,
    columns: `p.id, p.path, p.orphanCrawls, p.orphanSince, ${IS_ORPHAN} AS isOrphan,
      p.verdict IN ('listed', 'awaiting-review') OR ${HAS_CHOICE} OR ${IS_RESTORABLE} OR ${IN_OPEN_INCIDENT} AS isWanted`,
    where: `p.orphanCrawls > 0 OR ${IS_ORPHAN}`,
    values: { crawl: id },
  });
}

/** For use inside `write`. */
export function setOrphaned(pageId: number, crawls: number, since: number | null): void {
  sql("UPDATE Page SET orphanCrawls = ?, orphanSince = ? WHERE id = ?").run(crawls, since, pageId);
}

interface ErrorPage {
  id: number;
  path: string;
  verdict: string;
  abandoned: number;
  /** No source or editor names it, and it is neither in the live sitemap nor just now removed, which is news. */
  mayBeAbandoned: number;
}

const IS_ERROR = "p.verdict IN ('not-found', 'forbidden', 'soft-404', 'unreachable', 'unlinked')";

/** The pages that fail, or that were abandoned because they did. */
export function scanErrorPages({ id, siteId }: Crawl): AsyncGenerator<ErrorPage[]> {
  return scanPages({
    siteId,
    columns: `p.id, p.path, p.verdict, p.abandoned,
      ${IS_ERROR} AND coalesce(p.namedIn, 0) < :crawl AND p.foundIn IS NOT NULL AND NOT ${HAS_CHOICE}
      AND NOT EXISTS (SELECT 1 FROM Change INDEXED BY Change_pageId_idx WHERE pageId = p.id AND crawlId = :crawl)
      AND NOT EXISTS (SELECT 1 FROM Entry e JOIN Site s ON s.id = e.siteId WHERE e.pageId = p.id
        AND e.fromVersion <= s.liveVersion AND coalesce(e.toVersion > s.liveVersion, 1)) AS mayBeAbandoned`,
    where: `p.abandoned OR ${IS_ERROR}`,
    values: { crawl: id },
  });
}

/** For use inside `write`. */
export function setAbandoned(pageId: number, abandoned: boolean): void {
  sql("UPDATE Page SET abandoned = ? WHERE id = ?").run(Number(abandoned), pageId);
}

/** For use inside `write`. */
export function deletePage(pageId: number): void {
  sql("DELETE FROM Page WHERE id = ?").run(pageId);
}
