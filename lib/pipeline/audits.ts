import { MINUTE } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { stampOf } from "../health/audit";
import { type HealthSummary, healthSummary } from "../health/health";
import { auditJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { lastFinishedJob } from "../jobs/status";
import { isCurating } from "../pages/jobs";
import { ensurePreview, isActive } from "../publish/jobs";
import type { Site } from "../sites/site";
import { lastFinishedCrawl } from "../store/crawl/crawls";
import { hasFullCrawl, lastAudit, siteIdsNotRecentlyAudited } from "../store/health/audits";
import { letOthersIn } from "../store/transaction";

export type AuditState =
  { state: "never-crawled" | "crawling" | "checking" | "current" } | { state: "failed"; problem: NamedProblem };

/** Unless somebody asks, a site waits this many times as long as its last audit took, so large ones cannot hog the worker. */
const PAUSE_FACTOR = 30;

/** Queues an audit if the findings are out of date, and no crawl or edit is changing the pages. */
export async function ensureAudit(siteId: number): Promise<AuditState> {
  if (hasFullCrawl(siteId, "running")) return { state: "crawling" };
  if (!hasFullCrawl(siteId, "finished")) return { state: "never-crawled" };
  if (isCurating(siteId) || isActive(siteId, auditJob)) return { state: "checking" };
  if (lastAudit(siteId)?.stamp === stampOf(siteId)) return { state: "current" };
  const last = lastFinishedJob(siteId, auditJob);
  if (last?.problem && (last.finishedAt ?? 0) > Date.now() - MINUTE) return { state: "failed", problem: last.problem };
  await enqueue(auditJob, { siteId, payload: {} });
  return { state: "checking" };
}

/** For the Site Health screens. A draft is built first, since building it is what checks alternates and media. */
export async function refreshHealth(site: Site): Promise<AuditState> {
  const settled = hasFullCrawl(site.id, "finished") && !hasFullCrawl(site.id, "running");
  if (settled && (await ensurePreview(site)).state === "building") return { state: "checking" };
  return ensureAudit(site.id);
}

export interface HealthRow {
  site: Site;
  state: AuditState["state"];
  summary?: HealthSummary;
}

/** For the dashboard, the worst first. It asks for the audit of a site that has had none since its last crawl. */
export async function healthOfSites(sites: Site[]): Promise<HealthRow[]> {
  const rows: HealthRow[] = [];
  for (const site of sites) {
    const audited = lastAudit(site.id)?.coverage.crawlId === (lastFinishedCrawl(site.id)?.id ?? -1);
    rows.push({ site, state: audited ? "current" : (await ensureAudit(site.id)).state, summary: healthSummary(site) });
  }
  const more = (level: keyof HealthSummary, a: HealthRow, b: HealthRow): number =>
    (b.summary?.[level] ?? 0) - (a.summary?.[level] ?? 0);
  return rows.sort((a, b) => more("critical", a, b) || more("recommended", a, b) || more("unchecked", a, b));
}

export async function auditWhatChanged(): Promise<void> {
  for (const siteId of siteIdsNotRecentlyAudited(PAUSE_FACTOR)) {
    const started = performance.now();
    await ensureAudit(siteId);
    await letOthersIn(started);
  }
}
