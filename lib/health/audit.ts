import { lastFinishedCrawl } from "../crawl/crawls";
import { homePaths } from "../crawl/home";
import { verdictCounts } from "../pages/list/counts";
import { omissionCounts } from "../publish/entries/omissions";
import { OMISSIONS } from "../sitemaps/omissions";
import type { Site } from "../sites/site";
import { scanStep } from "../store/database/scan";
import { sql } from "../store/database/sql";
import { letOthersIn, write } from "../store/transaction";
import type { Topic } from "./checks";
import {
  AUDITED_COLUMNS,
  type AuditContext,
  type AuditedPage,
  type SitemapEdition,
  SUSPECT,
  TESTS,
} from "./page-checks";

interface AuditResults {
  /** For each check that fails, how often by reason. */
  counts: Partial<Record<Topic, Record<string, number>>>;
  /** "retired" when an earlier crawl met the site's own sitemap, and the last did not. */
  ownSitemap: "none" | "live" | "retired";
  /** Files have been drafted, without which nothing is known of alternates and media. */
  drafted: boolean;
  /** A crawl has followed every link, without which nothing is known of orphans. */
  complete: boolean;
}

export interface Audit extends AuditResults {
  stamp: string;
  at: number;
  took: number;
}

interface Finding {
  pageId: number;
  topic: Topic;
  reason: string;
  detail: string;
}

export function lastAudit(siteId: number): Audit | undefined {
  const row = sql<Pick<Audit, "stamp" | "at" | "took"> & { results: string }>(
    "SELECT stamp, at, took, results FROM Audit WHERE siteId = ?",
  ).get(siteId);
  return row && { ...(JSON.parse(row.results) as AuditResults), stamp: row.stamp, at: row.at, took: row.took };
}

/** Differs after anything that can change a finding. The activity tells apart choices that leave the counts equal. */
export function stampOf(siteId: number): string {
  const marks = sql(
    `SELECT (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND state = 'finished'),
       (SELECT max(id) FROM Crawl WHERE siteId = :siteId AND state = 'finished' AND kind = 'full'),
       (SELECT max(id) FROM Activity WHERE siteId = :siteId),
       (SELECT json_array(id, state, touchedUpTo, createdAt) FROM Version WHERE siteId = :siteId ORDER BY number DESC LIMIT 1)`,
  )
    .raw()
    .get({ siteId });
  return JSON.stringify([marks, verdictCounts(siteId)]);
}

async function lastEdition(siteId: number): Promise<SitemapEdition | undefined> {
  let to = 0;
  for (let cursor = 0, more = true; more; ) {
    const started = performance.now();
    const query = { siteId, columns: "p.id, p.inSitemap", where: "p.inSitemap > :to", values: { to } };
    const step = scanStep<{ id: number; inSitemap: number }>(query, cursor);
    to = Math.max(to, ...step.rows.map(({ inSitemap }) => inSitemap));
    ({ cursor, more } = step);
    await letOthersIn(started);
  }
  if (to === 0) return undefined;
  const full = sql<number | null>("SELECT max(id) FROM Crawl WHERE siteId = ? AND kind = 'full' AND id <= ?");
  return { from: full.pluck().get(siteId, to) ?? to, to };
}

function findingsOf(page: AuditedPage, context: AuditContext): Finding[] {
  return TESTS.flatMap(([topic, test]) => {
    const fault = test(page, context);
    return fault ? { pageId: page.id, topic, reason: fault[0], detail: fault[1] ?? "" } : [];
  });
}

/** Makes these the findings of the pages in a range of ids, writing only what differs. */
async function storeFindings(siteId: number, after: number, upTo: number, findings: Finding[]): Promise<void> {
  const keyOf = ({ pageId, topic, reason, detail }: Finding): string => `${pageId} ${topic} ${reason} ${detail}`;
  const stored = sql<Finding>(
    "SELECT pageId, topic, reason, detail FROM Finding WHERE siteId = ? AND pageId > ? AND pageId <= ?",
  ).all(siteId, after, upTo);
  const gone = new Map(stored.map((finding) => [keyOf(finding), finding]));
  const added = findings.filter((finding) => !gone.delete(keyOf(finding)));
  if (gone.size + added.length === 0) return;
  const remove = sql("DELETE FROM Finding WHERE siteId = ? AND pageId = ? AND topic = ?");
  const insert = sql("INSERT OR REPLACE INTO Finding (siteId, pageId, topic, reason, detail) VALUES (?, ?, ?, ?, ?)");
  await write(() => {
    for (const { pageId, topic } of gone.values()) remove.run(siteId, pageId, topic);
    for (const { pageId, topic, reason, detail } of added) insert.run(siteId, pageId, topic, reason, detail);
  });
}

/** Goes through a site's stored pages in short steps, and stores what is wrong with them. It fetches nothing. */
export async function auditSite(site: Site, signal?: AbortSignal): Promise<void> {
  const siteId = site.id;
  const began = performance.now();
  // Taken first, so that a change made meanwhile leaves this audit out of date.
  const stamp = stampOf(siteId);
  const edition = await lastEdition(siteId);
  const completeCrawl = lastFinishedCrawl(siteId, { complete: true })?.id ?? 0;
  const context: AuditContext = { siteId, homePaths: homePaths(site), completeCrawl, edition, claimants: new Map() };
  const counts: AuditResults["counts"] = {};
  const tally = (topic: Topic, reason: string, count: number): void => {
    counts[topic] ??= {};
    counts[topic][reason] = (counts[topic][reason] ?? 0) + count;
  };

  const query = { siteId, columns: AUDITED_COLUMNS, where: SUSPECT, values: { edition: edition?.from ?? 0 } };
  for (let after = 0, more = true; more; ) {
    signal?.throwIfAborted();
    const started = performance.now();
    const step = scanStep<AuditedPage>(query, after);
    const findings = step.rows.flatMap((page) => findingsOf(page, context));
    for (const { topic, reason } of findings) tally(topic, reason, 1);
    await storeFindings(siteId, after, step.more ? step.cursor : Number.MAX_SAFE_INTEGER, findings);
    ({ cursor: after, more } = step);
    await letOthersIn(started);
  }
  for (const { kind, reason, count } of omissionCounts(siteId)) {
    if (!("chosen" in OMISSIONS[reason])) tally(kind, reason, count);
  }

  const met = edition && (edition.to >= (lastFinishedCrawl(siteId)?.id ?? 0) ? "live" : "retired");
  const drafted = sql("SELECT 1 FROM Version WHERE siteId = ? AND state <> 'building'").get(siteId) !== undefined;
  const results: AuditResults = { counts, ownSitemap: met ?? "none", drafted, complete: completeCrawl > 0 };
  const save = sql("INSERT OR REPLACE INTO Audit (siteId, stamp, at, took, results) VALUES (?, ?, ?, ?, ?)");
  await write(() => save.run(siteId, stamp, Date.now(), performance.now() - began, JSON.stringify(results)));
}
