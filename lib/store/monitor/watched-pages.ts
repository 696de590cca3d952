import { type Cause, FETCHED_CAUSES, type FetchedCause } from "../../listing/incident-causes";
import type { Verdict } from "../../listing/reasons";
import type { Facts } from "../../listing/verdict";
import type { Crawl } from "../crawl/types";
import { LOSS_VERDICTS } from "../database/incident-triggers";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";
import type { Incident } from "./incidents";

/** A page as monitoring reads it. */
export interface WatchedPage extends Facts {
  id: number;
  spelling: string | null;
  verdict: Verdict;
  fetchedAt: number | null;
  checkedIn: number | null;
  isDelisted: number;
  /** The site itself said that it had taken the page down. */
  isUnpublished: number;
}

/** A page's part in an incident whose cause fetching shows. */
export interface PageHarm {
  cause: FetchedCause;
  state: Incident["state"];
  after: string;
  repaired: number;
  observedAt: number;
}

const IS_FETCHED = `i.cause IN ('${FETCHED_CAUSES.join("', '")}')`;
const IS_DELISTED = "EXISTS (SELECT 1 FROM DelistedPage WHERE pageId = p.id)";
const IS_AFFECTED = `EXISTS (SELECT 1 FROM IncidentPage h JOIN Incident i ON i.id = h.incidentId
  WHERE h.pageId = p.id AND NOT h.repaired AND ${IS_FETCHED})`;
const COLUMNS = `p.id, p.path, p.spelling, p.verdict, p.fetchedAt, p.checkedIn, p.needsReview, p.ownFile, p.trap, p.status,
  p.contentType, p.failure, p.failures, p.noindex, p.nofollow, p.unavailableAfter, p.canonical, p.redirectTo,
  p.softNotFound, NULL AS approved, ${IS_DELISTED} AS isDelisted,
  EXISTS (SELECT 1 FROM Withdrawal w WHERE w.siteId = p.siteId AND w.path = p.path AND w.state = 'reported') AS isUnpublished,
  (SELECT listing FROM Choice c WHERE c.siteId = p.siteId AND c.path = p.path) AS choice`;

export function watchedPage(siteId: number, id: number): WatchedPage | undefined {
  return sql<WatchedPage>(`SELECT ${COLUMNS} FROM Page p WHERE p.siteId = ? AND p.id = ?`).get(siteId, id);
}

/** The pages that a crawl may have news of: those lost, failing or in an incident. A quick check gives only its own. */
export function scanWatchedPages({ siteId, id, kind }: Crawl): AsyncGenerator<WatchedPage[]> {
  return scanPages({
    siteId,
    columns: COLUMNS,
    where: `coalesce(p.checkedIn, 0) >= :from
      AND ((p.failure IS NOT NULL AND +p.verdict = 'listed') OR ${IS_DELISTED} OR ${IS_AFFECTED})`,
    values: { from: kind === "full" ? 0 : id },
  });
}

/** The pages that a change to robots.txt can harm or repair. */
export function scanPagesForRobots(siteId: number): AsyncGenerator<WatchedPage[]> {
  return scanPages({ siteId, columns: COLUMNS, where: `+p.verdict = 'listed' OR ${IS_DELISTED} OR ${IS_AFFECTED}` });
}

export function scanLinkCounts(siteId: number): AsyncGenerator<{ id: number; linkCount: number }[]> {
  const where = `+p.verdict = 'listed' OR ${IS_DELISTED}`;
  return scanPages({ siteId, columns: "p.id, p.linkCount", where, batch: 5000 });
}

export function harmsOf(pageId: number): PageHarm[] {
  return sql<PageHarm>(
    `SELECT i.cause, i.state, h.after, h.repaired, h.observedAt FROM IncidentPage h JOIN Incident i ON i.id = h.incidentId
     WHERE h.pageId = ? AND ${IS_FETCHED} ORDER BY h.incidentId`,
  ).all(pageId);
}

// The rest are called inside `write`.

/** For a page that was seen repaired, and is out of the sitemap until it is next crawled. */
export function watchUntilCrawled(pageId: number): void {
  sql(`INSERT OR IGNORE INTO DelistedPage SELECT id FROM Page WHERE id = ? AND verdict IN ${LOSS_VERDICTS}`).run(
    pageId,
  );
}

export function clearDelisted(pageId: number): void {
  sql("DELETE FROM DelistedPage WHERE pageId = ?").run(pageId);
}

export function leavePendingIncident(pageId: number, cause: Cause): void {
  sql(
    `DELETE FROM IncidentPage WHERE pageId = ?
       AND EXISTS (SELECT 1 FROM Incident i WHERE i.id = incidentId AND i.state = 'pending' AND i.cause = ?)`,
  ).run(pageId, cause);
}

/** The next crawl then reads the page in full. A 304 would hide a header that has come or gone. */
export function forgetValidators(pageId: number): void {
  sql("UPDATE Page SET etag = NULL, lastModified = NULL WHERE id = ? AND coalesce(etag, lastModified) IS NOT NULL").run(
    pageId,
  );
}
