import { SECOND } from "../../base/clock";
import type { Probe } from "../../cleanup/sampling/series";
import { ROBOTS_TOKEN } from "../../listing/verdict";
import type { KnownPage } from "../../store/crawl/frontier";
import type { Crawl } from "../../store/crawl/types";
import { letOthersIn } from "../../store/transaction";
import type { ReadProfiles } from "../client/read-profiles";
import type { SiteClient } from "../client/site-client";
import { type Interruption, interruptionOf } from "../interruptions";
import { Frontier } from "./frontier";
import type { FetchResult, Recorder } from "./recorder";
import { type ScreenContext, screen } from "./screen";

export interface Fetching extends ScreenContext {
  crawl: Crawl;
  client: SiteClient;
  profiles: ReadProfiles;
  recorder: Recorder;
  /** How many pages the crawl may fetch in all. */
  allowance: number;
  onProgress?: (crawl: Crawl) => void;
}

export type Ending = Interruption | { kind: "done" | "allowance" | "challenge" | "url-limit" | "outage" };

const BATCH = 100;
const COMMIT_EVERY = 250;
/** With nothing to record but the falling rate. Hundreds of crawls may be waiting at once. */
const IDLE_COMMIT_EVERY = 5 * SECOND;
const CHALLENGES_IN_A_ROW = 25;

/** Fetches the frontier until it is empty or something ends the crawl. What is under way then is left unrecorded. */
export async function fetchPages(fetching: Fetching): Promise<Ending> {
  const { crawl, client, profiles, recorder, sampling } = fetching;
  const frontier = new Frontier(crawl, Number.isFinite(fetching.allowance));
  // More than the limiter lets through, so that pages being read or pausing between tries leave it busy.
  const mostInFlight = 8 * client.site.settings.speed.concurrency;
  let allowance = fetching.allowance - crawl.fetched;
  let overAllowance = false;
  let inFlight = 0;
  let results: FetchResult[] = [];
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};
  let lastCommit = { time: performance.now(), fetched: crawl.fetched };

  /** Returns whether there is nothing more to start. */
  function startFetches(): boolean {
    while (inFlight < mostInFlight && results.length < BATCH) {
      const page = overAllowance ? undefined : frontier.next();
      if (!page) return true;
      const outcome = screen(page, fetching);
      if (outcome === "wait") frontier.postpone(page);
      else if (outcome) results.push({ page, outcome });
      else if (allowance-- <= 0) overAllowance = true;
      else void fetchOne(page);
    }
    return false;
  }

  async function fetchOne(page: KnownPage): Promise<void> {
    inFlight++;
    try {
      const outcome = await client.inspect(profiles.taskFor(page));
      results.push({ page, outcome });
    } catch (error) {
      failure ??= { error };
    }
    inFlight--;
    wake();
  }

  async function givesSamePage({ path, skeleton }: Probe): Promise<boolean> {
    if (fetching.policy.robots.blockedBy(ROBOTS_TOKEN, path) !== undefined) return false;
    const answer = await client.inspect(profiles.taskFor({ path, spelling: null }));
    return answer.kind === "answer" && answer.content?.skeleton?.hash === skeleton;
  }

  async function commit(): Promise<void> {
    const batch = results;
    results = [];
    const started = performance.now();
    await recorder.commit(batch);
    frontier.committed(
      batch.map(({ page }) => page),
      recorder.discovery.takeNowInReach(),
    );
    const elapsed = performance.now() - lastCommit.time;
    const rate = ((crawl.fetched - lastCommit.fetched) * SECOND) / elapsed;
    crawl.rate += (rate - crawl.rate) * Math.min(1, elapsed / (crawl.rate === 0 ? 1 : 3 * SECOND));
    lastCommit = { time: performance.now(), fetched: crawl.fetched };
    fetching.onProgress?.(crawl);
    await letOthersIn(started);
  }

  const heartbeat = setInterval(() => wake(), COMMIT_EVERY);
  try {
    for (;;) {
      if (failure) throw failure.error;
      const drained = startFetches();
      const overdue = performance.now() - lastCommit.time >= (results.length > 0 ? COMMIT_EVERY : IDLE_COMMIT_EVERY);
      if (results.length >= BATCH || overdue || (drained && results.length > 0)) {
        await commit();
        const interruption = interruptionOf(client.site, crawl);
        if (interruption) return interruption;
        if (recorder.challenges >= CHALLENGES_IN_A_ROW) return { kind: "challenge" };
      } else if (drained && inFlight === 0) {
        if (overAllowance) return { kind: "allowance" };
        if (!sampling || !(frontier.hasPostponed || sampling.hasSamples)) {
          if (frontier.releaseRoutine()) continue;
          return { kind: "done" };
        }
        await sampling.series.testWaiting(givesSamePage);
        await recorder.followUp(await sampling.nextRound({ afterRechecks: !frontier.holdsRoutine }));
        frontier.committed([], recorder.discovery.takeNowInReach());
        frontier.rewind();
      } else {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    clearInterval(heartbeat);
  }
}
