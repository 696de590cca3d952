import { MINUTE } from "../base/clock";
import type { NamedProblem } from "../base/errors";
import { auditJob } from "../jobs/kinds";
import { enqueue } from "../jobs/queue";
import { lastFinishedJob } from "../jobs/status";
import { isCurating } from "../pages/jobs";
import { ensurePreview, isActive } from "../publish/jobs";
import type { Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { letOthersIn } from "../store/transaction";
import { lastAudit, stampOf } from "./audit";

export type AuditState =
  { state: "never-crawled" | "crawling" | "checking" | "current" } | { state: "failed"; problem: NamedProblem };

/** Unasked, a site rests this many times as long as its last audit took, so that large ones don't keep the worker busy. */
const REST = 30;

function hasFullCrawl(siteId: number, state: "running" | "finished"): boolean {
  return sql("SELECT 1 FROM Crawl WHERE siteId = ? AND kind = 'full' AND state = ?").get(siteId, state) !== undefined;
}

/** Has the worker audit a site if its findings are out of date and its pages are standing still. */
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

/** For somebody who is looking: the draft comes first, since alternates and media are judged as it is made. */
export async function refreshHealth(site: Site): Promise<AuditState> {
  const settled = hasFullCrawl(site.id, "finished") && !hasFullCrawl(site.id, "running");
  if (settled && (await ensurePreview(site)).state === "building") return { state: "checking" };
  return ensureAudit(site.id);
}

export async function auditWhatChanged(): Promise<void> {
  const rested = sql<number>(
    `SELECT id FROM Site LEFT JOIN Audit ON siteId = id WHERE at IS NULL OR at + took * ${REST} <= ?`,
  ).pluck();
  for (const siteId of rested.all(Date.now())) {
    const started = performance.now();
    await ensureAudit(siteId);
    await letOthersIn(started);
  }
}
