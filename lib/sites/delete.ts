import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { type Actor, recordActivity } from "../activity/record";
import { SECOND } from "../base/clock";
import type { Handler } from "../jobs/handler";
import { withLock } from "../jobs/lock";
import { cancelJobs, defineJob, enqueueWithin } from "../jobs/queue";
import { purge } from "../store/database/purge";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { findSite, type Site } from "./site";

const PATIENCE = 3 * SECOND;

/** The site is named in the payload and not as the job's owner, since its own jobs go with it. */
const deleteSiteJob = defineJob({ kind: "delete-site", payload: z.object({ siteId: z.int() }) });

/** The lock of a site's one full crawl, which `mapwright generate` takes too. */
export function crawlLock(siteId: number): string {
  return `crawl:${siteId}`;
}

export function isBeingDeleted(siteId: number): boolean {
  const job = sql("SELECT 1 FROM Job WHERE siteId IS NULL AND kind = ? AND state IN ('queued', 'running') AND key = ?");
  return job.get(deleteSiteJob.kind, String(siteId)) !== undefined;
}

/** Stops everything that a site does at once, and has the worker remove its data. */
export async function requestDeletion(site: Site, actor: Actor): Promise<void> {
  if (isBeingDeleted(site.id)) return;
  await write(() => {
    sql("UPDATE Site SET paused = 1, liveVersion = NULL WHERE id = ?").run(site.id);
    sql("DELETE FROM Schedule WHERE siteId = ?").run(site.id);
    enqueueWithin(deleteSiteJob, { siteId: null, key: String(site.id), payload: { siteId: site.id } });
  });
  await cancelJobs(site.id);
  await recordActivity({ siteId: null, actor, kind: "site.deleted", summary: `Deleted ${site.name} (${site.url}).` });
}

/** Waits a moment for the worker, which is enough for all but large sites. */
export async function goneSoon(siteId: number): Promise<boolean> {
  const deadline = performance.now() + PATIENCE;
  while (findSite(siteId) && performance.now() < deadline) await sleep(50);
  return findSite(siteId) === undefined;
}

export function deleteSite(siteId: number, signal?: AbortSignal): Promise<void> {
  const remove = async (): Promise<void> => {
    // Versions first: while a site has any, each page that goes is logged for its next publication.
    await purge("Version", "siteId", siteId, signal);
    await purge("Site", "id", siteId, signal);
  };
  return withLock(crawlLock(siteId), remove, { signal });
}

export const deleteSiteHandler: Handler = {
  type: deleteSiteJob,
  run: ({ payload, signal }) => deleteSite(deleteSiteJob.payload.parse(payload).siteId, signal),
};
