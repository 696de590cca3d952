import { log } from "../base/log";
import { plural } from "../base/words";
import { findCrawl } from "../store/crawl/crawls";
import type { Crawl } from "../store/crawl/types";
import { type Actor, pruneActivity, recordActivity } from "./record";

/** Nothing for a crawl that is still to go on by itself, or that an editor paused: that has its own entry. */
function endingOf({ state, fetched, problem, notes }: Crawl): string | undefined {
  if (state === "failed") return `The crawl failed. ${problem?.message ?? ""}`.trim();
  if (state === "paused" && problem) return `The crawl broke off after ${plural(fetched, "URL")}. ${problem.message}`;
  if (state !== "finished") return undefined;
  return notes.find(({ kind }) => kind === "cut-short")?.message ?? `Crawled ${plural(fetched, "URL")}.`;
}

async function recordEnding(crawlId: number, actor: Actor): Promise<void> {
  const crawl = findCrawl(crawlId);
  const summary = crawl && endingOf(crawl);
  if (!summary) return;
  await recordActivity({ siteId: crawl.siteId, actor, kind: "crawl", summary });
  // Here as well as in the worker, because `generate` and `run` may be all that an installation ever runs.
  await pruneActivity();
}

/** Runs a crawl. For a full one, the log says that it was resumed, and how it ended. */
export async function withCrawlLog<T>(crawlId: number, actor: Actor, run: () => Promise<T>): Promise<T> {
  const crawl = findCrawl(crawlId);
  if (crawl?.kind !== "full") return run();
  if (crawl.state === "paused" && crawl.request !== "stop") {
    const summary = `The crawl was resumed after ${plural(crawl.fetched, "URL")}.`;
    await recordActivity({ siteId: crawl.siteId, actor, kind: "crawl", summary });
  }
  try {
    return await run();
  } finally {
    // With a full disk this fails too, and must not hide what the crawl has to say.
    await recordEnding(crawlId, actor).catch((error: unknown) => log.warn("activity.not-recorded", { error }));
  }
}
