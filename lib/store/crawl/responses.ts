import type { Facts } from "../../listing/verdict";
import { sql } from "../database/sql";
import type { KnownPage } from "./frontier";

// What fetching a page writes on it. For use inside `write`.

interface Response {
  spelling?: string;
  etag?: string;
  lastModified?: string;
  /** Absent when it is not a page. */
  content?: {
    canonicalFault: string | null;
    alternates: string | null;
    scriptHosts?: string[];
    modified: number | null;
    published: number | null;
    headerDate: number | null;
    layout: number;
    skeleton: { hash: number } | null;
    contentHash: number;
  };
}

interface Reading {
  crawlId: number;
  readProfileId: number;
  unsettled: boolean;
  novel: boolean;
}

export function markAnswered(page: KnownPage, answer: Response, facts: Facts, reading: Reading): void {
  const { content } = answer;
  const spelling = answer.spelling ?? page.spelling;
  sql(
    `UPDATE Page SET checkedIn = ?, fetchedAt = ?, urgent = 0, failure = NULL, failures = 0, trap = NULL, spelling = ?,
       status = ?, contentType = ?, ownFile = ?, etag = ?, lastModified = ?, noindex = ?, nofollow = ?,
       unavailableAfter = ?, canonical = ?, redirectTo = ?, softNotFound = ?, canonicalFault = ?, hasAlternates = ?,
       needsScript = ?, statedModified = ?, statedPublished = ?, headerDate = ?, novel = ?, unsettled = ?,
       skeleton = ?, layout = coalesce(?, layout), readProfileId = iif(?, readProfileId, ?)
     WHERE id = ?`,
  ).run(
    reading.crawlId,
    Date.now(),
    spelling === page.path ? null : spelling,
    facts.status,
    facts.contentType,
    +facts.ownFile,
    answer.etag ?? null,
    answer.lastModified ?? null,
    facts.noindex,
    facts.nofollow,
    facts.unavailableAfter,
    facts.canonical,
    facts.redirectTo,
    +facts.softNotFound,
    content?.canonicalFault ?? null,
    +Boolean(content?.alternates),
    +Boolean(content?.scriptHosts),
    content?.modified ?? null,
    content?.published ?? null,
    content?.headerDate ?? null,
    +reading.novel,
    +reading.unsettled,
    content?.skeleton?.hash ?? null,
    content?.layout ?? null,
    // A page that is away keeps its content, and so the record of how that was read.
    +(!content && page.contentHash !== null),
    reading.readProfileId,
    page.id,
  );
  // Apart, so that an unchanged hash costs its index nothing.
  if (content && content.contentHash !== page.contentHash) {
    sql("UPDATE Page SET contentHash = ? WHERE id = ?").run(content.contentHash, page.id);
  }
}

export function markUnchanged(pageId: number, crawlId: number): void {
  sql(
    "UPDATE Page SET checkedIn = ?, fetchedAt = ?, urgent = 0, failure = NULL, failures = 0, trap = NULL WHERE id = ?",
  ).run(crawlId, Date.now(), pageId);
}

/** What was known of the page stays. Only full crawls count towards dropping it. */
export function markFailed(pageId: number, crawlId: number, message: string, counts: boolean): void {
  sql("UPDATE Page SET checkedIn = ?, urgent = 0, failure = ?, failures = failures + ?, trap = NULL WHERE id = ?").run(
    crawlId,
    message,
    +counts,
    pageId,
  );
}

export function markSkipped(pageId: number, crawlId: number, trap: string | null): void {
  sql("UPDATE Page SET checkedIn = ?, urgent = 0, trap = ? WHERE id = ?").run(crawlId, trap, pageId);
}
