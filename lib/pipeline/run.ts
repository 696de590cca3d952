import type { Actor } from "../activity/record";
import { AppError } from "../base/errors";
import { beginCrawl, type Crawl, getCrawl } from "../crawl/crawls";
import { runCrawl } from "../crawl/run";
import { deliverSite } from "../deliver/deliver";
import type { DeliveryState } from "../deliver/state";
import { verifySite } from "../deliver/verify";
import { withLock } from "../jobs/lock";
import type { Publication } from "../publish/publish";
import { crawlLock } from "../sites/delete";
import { reloadSite, type Site } from "../sites/site";
import type { SubmitOutcome } from "../submit/submit";
import { reportCycle } from "./handlers";
import { publishIfAllowed, publishNow } from "./publishing";
import { prepareAndSubmit } from "./submit";

export interface RunOptions {
  actor: Actor;
  signal?: AbortSignal;
  /** Publish despite the guard, and even where the site waits for an editor. */
  force?: boolean;
  onProgress?(crawl: Crawl): void;
  /** Another crawl of the site has to end first. */
  onWait?(): void;
}

export interface RunResult {
  crawl: Crawl;
  /** The two words mean that the site waits for an editor, with or without changes to publish. */
  publication: Publication | "waiting" | "nothing-waits";
  delivery: DeliveryState;
  /** Undefined while nothing is published. */
  submission?: SubmitOutcome;
}

/** One whole cycle in this process, as the schedule would run it. A step that fails throws, and ends it. */
export async function runPipeline(site: Site, options: RunOptions): Promise<RunResult> {
  const { actor, signal, force, onProgress, onWait } = options;
  if (site.paused) {
    throw new AppError("site-paused", { message: `${site.name} is paused.`, remedy: "Resume it in the dashboard." });
  }
  const crawlOnce = async (): Promise<Crawl> => {
    const crawlId = await beginCrawl(site, { kind: "full" });
    const outcome = await runCrawl(site, crawlId, { signal, onProgress });
    if (outcome.state === "finished") return getCrawl(crawlId);
    const paused = { kind: "crawl-paused", message: "The crawl was paused.", remedy: "Run this again to resume it." };
    const problem = outcome.problem ?? paused;
    throw new AppError(problem.kind, problem);
  };
  const crawl = await withLock(crawlLock(site.id), crawlOnce, { signal, onWait });
  const publication = await (force
    ? publishNow(reloadSite(site), { actor, force })
    : publishIfAllowed(reloadSite(site), actor));
  await deliverSite(site, { signal });
  const delivery = await verifySite(site, { signal });
  const submission =
    delivery.status === "unpublished" ? undefined : await prepareAndSubmit(reloadSite(site), { actor, signal });
  await reportCycle(site.id);
  return { crawl, publication, delivery, submission };
}
