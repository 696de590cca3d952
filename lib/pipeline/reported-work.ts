import type { Actor } from "../activity/record";
import { MINUTE, SECOND } from "../base/clock";
import { LIMITS } from "../base/limits";
import { type Cause, crawlJob, quickCheckJob } from "../jobs/kinds";
import { enqueueWithin, type JobType } from "../jobs/queue";
import type { Site } from "../sites/site";
import { latestCrawl } from "../store/crawl/crawls";
import { cancelQueuedJob, findJob, type Job, setJobTime } from "../store/jobs";
import { countPages, findPageId, insertPage, markUrgent } from "../store/pages/pages";
import { type Location, locate } from "../urls/scope";

export type QueuedWork = "crawl" | "check" | "nothing";

/** More than this many URLs, and a full crawl is the better way. */
export const MOST_URLS = 1000;
/** More than this many URLs in one burst are an import. */
const MOST_URLS_OF_AN_EDIT = 50;

/** A job that gathers reports. It starts once none has come for `quiet`, or when it has waited for `longest`. */
interface Batch {
  key: string;
  quiet: number;
  longest: number;
}

const EDIT: Batch = { key: "edit", quiet: 2 * SECOND, longest: 20 * SECOND };
const IMPORT: Batch = { key: "import", quiet: 15 * SECOND, longest: 30 * MINUTE };
/** How long the first request for a full crawl waits for the rest of its burst. */
const BURST = 5 * SECOND;

function waitingJob(siteId: number, { kind }: { kind: string }, { key }: Batch): Job | undefined {
  return findJob({ siteId, kind, key }, "queued");
}

function pathsOf(job: Job | undefined): string[] {
  return job ? quickCheckJob.payload.parse(job.payload).paths : [];
}

function addToBatch<Payload>(siteId: number, type: JobType<Payload>, batch: Batch, payload: Payload): void {
  const now = Date.now();
  const since = waitingJob(siteId, type, batch)?.createdAt ?? now;
  const id = enqueueWithin(type, { siteId, key: batch.key, payload });
  setJobTime(id, Math.min(now + batch.quiet, since + batch.longest));
}

/** Has the next full crawl fetch these first, though no link may lead to them. */
function addToFrontier(site: Site, locations: Location[]): void {
  const from = { foundIn: latestCrawl(site.id)?.id ?? null, depth: 1, hops: 0, novel: site.liveVersion !== null };
  let room = LIMITS.urlsPerSite - countPages(site.id);
  for (const location of locations) {
    const id = findPageId(site.id, location.path);
    if (id !== undefined) markUrgent(id);
    else if (room-- > 0) insertPage(site.id, location, from);
  }
}

/** An edit gets a quick check at once. An import's batches are gathered until they stop, and get one check or crawl. */
function queueByVolume(site: Site, locations: Location[], cause: Cause): QueuedWork {
  const paths = locations.map(({ path }) => path);
  const edit = waitingJob(site.id, quickCheckJob, EDIT);
  const check = waitingJob(site.id, quickCheckJob, IMPORT);
  const crawl = waitingJob(site.id, crawlJob, IMPORT);
  const lastBatchAt = ((crawl ?? check)?.runAt ?? 0) - IMPORT.quiet;
  const burst = new Set([...pathsOf(edit), ...paths]);
  // A post that is published between two batches of an import does not wait for its end.
  if (burst.size <= MOST_URLS_OF_AN_EDIT && Date.now() - lastBatchAt >= EDIT.quiet) {
    addToBatch(site.id, quickCheckJob, EDIT, { ...cause, paths, discover: false });
    return "check";
  }
  // Single posts in a row are the start of the import, but an edit before a large batch is not part of it.
  const gathered = paths.length <= MOST_URLS_OF_AN_EDIT ? edit : undefined;
  if (gathered) cancelQueuedJob(gathered.id);
  const earlier = [...pathsOf(check), ...pathsOf(gathered)];
  const all = [...new Set([...earlier, ...paths])];
  if (!crawl && all.length <= MOST_URLS) {
    addToBatch(site.id, quickCheckJob, IMPORT, { ...cause, paths: all, discover: false });
    return "check";
  }
  if (check) cancelQueuedJob(check.id);
  addToFrontier(site, [...locations, ...earlier.flatMap((path) => locate(site.scope, site.scope.origin + path) ?? [])]);
  addToBatch(site.id, crawlJob, IMPORT, cause);
  return "crawl";
}

/** Queues the fetching that a report calls for. Call inside `write`. */
export function queueReportedWork(
  site: Site,
  locations: Location[],
  { actor, everything }: { actor: Actor; everything: boolean },
): QueuedWork {
  const cause = { actor, trigger: "hook" } as const;
  if (!everything && !site.paused) return locations.length > 0 ? queueByVolume(site, locations, cause) : "nothing";
  addToFrontier(site, locations);
  if (site.paused) return "nothing";
  // A crawl that is running may have passed the changed pages already, so this one follows it.
  if (waitingJob(site.id, crawlJob, IMPORT)) addToBatch(site.id, crawlJob, IMPORT, cause);
  else enqueueWithin(crawlJob, { siteId: site.id, key: "", runAt: Date.now() + BURST, payload: cause });
  return "crawl";
}
