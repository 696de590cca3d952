import { homePaths } from "../crawl/start/home";
import { CHOSEN_REASONS } from "../listing/reasons";
import { OMISSIONS } from "../sitemaps/omissions";
import type { Site } from "../sites/site";
import { lastFinishedCrawl } from "../store/crawl/crawls";
import {
  type AuditResults,
  lastBuiltAt,
  lastFullCrawlIdUpTo,
  latestChangeIds,
  saveAudit,
} from "../store/health/audits";
import { type Finding, findingsBetween, replaceFindings } from "../store/health/findings";
import { type AuditedPage, lastCrawlWithOwnSitemap, pagesToAuditAfter } from "../store/health/pages";
import { verdictCounts } from "../store/pages/counts";
import { omissionCounts } from "../store/publish/omissions";
import { letOthersIn, write } from "../store/transaction";
import { coverageOf } from "./coverage";
import { type AuditContext, type OwnSitemapCrawls, PAGE_CHECKS } from "./page-checks";

/** Differs after anything that can change a finding. The activity log catches choices that leave the counts equal. */
export function stampOf(siteId: number): string {
  return JSON.stringify([latestChangeIds(siteId), verdictCounts(siteId)]);
}

async function ownSitemapCrawls(siteId: number): Promise<OwnSitemapCrawls | undefined> {
  const to = await lastCrawlWithOwnSitemap(siteId);
  return to === 0 ? undefined : { from: lastFullCrawlIdUpTo(siteId, to) ?? to, to };
}

function findingsOf(page: AuditedPage, context: AuditContext): Finding[] {
  return PAGE_CHECKS.flatMap(([topic, test]) => {
    const fault = test(page, context);
    return fault ? { pageId: page.id, topic, reason: fault[0], detail: fault[1] ?? "" } : [];
  });
}

/** Makes these the findings of the pages in a range of ids, writing only what differs. */
async function storeFindings(siteId: number, after: number, upTo: number, findings: Finding[]): Promise<void> {
  const keyOf = ({ pageId, topic, reason, detail }: Finding): string => `${pageId} ${topic} ${reason} ${detail}`;
  const stored = findingsBetween(siteId, after, upTo);
  const gone = new Map(stored.map((finding) => [keyOf(finding), finding]));
  const added = findings.filter((finding) => !gone.delete(keyOf(finding)));
  if (gone.size + added.length > 0) await write(() => replaceFindings(siteId, [...gone.values()], added));
}

/** Goes through a site's stored pages in short steps, and stores what is wrong with them. It fetches nothing. */
export async function auditSite(site: Site, signal?: AbortSignal): Promise<void> {
  const siteId = site.id;
  const began = performance.now();
  // Taken first, so that a change made meanwhile leaves this audit out of date.
  const stamp = stampOf(siteId);
  const sitemapCrawls = await ownSitemapCrawls(siteId);
  const completeCrawl = lastFinishedCrawl(siteId, { complete: true })?.id ?? 0;
  const verdicts = verdictCounts(siteId);
  const listsNothing = !verdicts.listed && !CHOSEN_REASONS.some((reason) => verdicts[reason]);
  let failing = 0;
  const context: AuditContext = {
    siteId,
    listsNothing,
    homePaths: homePaths(site),
    completeCrawl,
    sitemapCrawls,
    copies: new Map(),
  };
  const counts: AuditResults["counts"] = {};
  const addCount = (topic: string, reason: string, count: number): void => {
    counts[topic] ??= {};
    counts[topic][reason] = (counts[topic][reason] ?? 0) + count;
  };

  for (let after = 0, more = true; more; ) {
    signal?.throwIfAborted();
    const started = performance.now();
    const step = pagesToAuditAfter(siteId, sitemapCrawls?.from ?? 0, after);
    const findings = step.rows.flatMap((page) => findingsOf(page, context));
    failing += step.rows.filter(({ verdict, failure }) => verdict === "listed" && failure !== null).length;
    for (const { topic, reason } of findings) addCount(topic, reason, 1);
    await storeFindings(siteId, after, step.more ? step.cursor : Number.MAX_SAFE_INTEGER, findings);
    ({ cursor: after, more } = step);
    await letOthersIn(started);
  }
  for (const { kind, reason, count } of omissionCounts(siteId)) {
    if (!("chosen" in OMISSIONS[reason])) addCount(kind, reason, count);
  }

  const met = sitemapCrawls && (sitemapCrawls.to >= (lastFinishedCrawl(siteId)?.id ?? 0) ? "live" : "retired");
  const results: AuditResults = {
    counts,
    ownSitemap: met ?? "none",
    coverage: coverageOf(siteId, failing),
    builtAt: lastBuiltAt(siteId),
    complete: completeCrawl > 0,
  };
  await saveAudit(siteId, { ...results, stamp, at: Date.now(), took: performance.now() - began });
}
