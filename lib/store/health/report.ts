import { db } from "../database/prisma";
import { sql } from "../database/sql";
import { FAILED_RESULTS } from "../submit/receipts";

/** From `start` up to, but not including, `end`. */
export interface Period {
  siteId: number;
  start: number;
  end: number;
}

export interface CrawlTotals {
  /** Full crawls that ran their course, and those that failed or were stopped. The rest includes quick checks. */
  crawls: number;
  aborted: number;
  added: number;
  changed: number;
  removed: number;
}

export interface PublicationTotals {
  published: number;
  restored: number;
  held: number;
  lastAt: number | null;
}

export interface EngineTotals<Kind> {
  kind: Kind;
  messages: number;
  /** Messages that were refused or got no answer. */
  failed: number;
  /** What the engine accepted. */
  pages: number;
  files: number;
}

export interface ChangedPage<Kind> {
  id: number;
  pageId: number;
  path: string;
  title: string;
  kind: Kind;
  at: number;
}

const CRAWLS = "FROM Crawl WHERE siteId = :siteId AND finishedAt >= :start AND finishedAt < :end";
const ABORTED = "(state = 'failed' OR coalesce(cutShortBy, '') IN ('stopped', 'challenge', 'outage'))";

export function crawlTotals(period: Period): CrawlTotals {
  return sql(
    `SELECT total(kind = 'full' AND NOT ${ABORTED}) AS crawls, total(kind = 'full' AND ${ABORTED}) AS aborted,
       total(added) AS added, total(changed) AS changed, total(removed) AS removed
     ${CRAWLS}`,
  ).get(period) as CrawlTotals;
}

/** Up to `perCrawl` changes from each of the period's last 50 crawls that found any, the newest crawl first. */
export function latestChangedPages<Kind extends string>(period: Period, perCrawl: number): ChangedPage<Kind>[] {
  const crawls = sql<number>(`SELECT id ${CRAWLS} AND added + changed + removed > 0 ORDER BY id DESC LIMIT 50`);
  const changes = sql<ChangedPage<Kind>>(
    `SELECT c.id, pageId, path, title, kind, at FROM Change c CROSS JOIN Page p ON p.id = pageId
     WHERE crawlId = ? AND NOT dismissed LIMIT ?`,
  );
  return crawls
    .pluck()
    .all(period)
    .flatMap((crawlId) => changes.all(crawlId, perCrawl));
}

/** From the activity log, which outlasts the versions. */
export async function publicationTotals({ siteId, start, end }: Period): Promise<PublicationTotals> {
  const where = { siteId, at: { gte: start, lt: end } };
  const groups = await db().activity.groupBy({ by: "kind", where, _count: true, _max: { at: true } });
  const byKind = new Map(groups.map((group) => [group.kind, group]));
  const count = (kind: string): number => byKind.get(kind)?._count ?? 0;
  const lastAt = byKind.get("published")?._max.at ?? null;
  return { published: count("published"), restored: count("version-restored"), held: count("held"), lastAt };
}

/** By kind of engine, leaving out connection tests. */
export async function engineTotals<Kind extends string>({ siteId, start, end }: Period): Promise<EngineTotals<Kind>[]> {
  const groups = await db().receipt.groupBy({
    by: ["kind", "subject", "result"],
    where: { siteId, at: { gte: start, lt: end }, subject: { not: "test" } },
    orderBy: { kind: "asc" },
    _count: true,
    _sum: { count: true },
  });
  const byKind = new Map<string, EngineTotals<Kind>>();
  for (const { kind, subject, result, _count: messages, _sum } of groups) {
    const totals = byKind.get(kind) ?? { kind: kind as Kind, messages: 0, failed: 0, pages: 0, files: 0 };
    byKind.set(kind, totals);
    totals.messages += messages;
    if (FAILED_RESULTS.some((failed) => failed === result)) totals.failed += messages;
    else if (subject === "pages") totals.pages += _sum.count ?? 0;
    else if (subject === "sitemap" || subject === "feed") totals.files += messages;
  }
  return [...byKind.values()];
}

/** The count on the last stored day before `day`. */
export async function listedCountBefore(siteId: number, day: number): Promise<number | undefined> {
  return (await db().listedCount.findFirst({ where: { siteId, day: { lt: day } }, orderBy: { day: "desc" } }))?.count;
}
