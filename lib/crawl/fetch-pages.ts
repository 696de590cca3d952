import { SECOND } from "../base/clock";
import type { Answer } from "../inspect/types";
import { type Policy, ROBOTS_TOKEN } from "../listing/verdict";
import { isKept } from "../store/pages/choices";
import { lastPublished } from "../store/pages/published";
import { letOthersIn } from "../store/transaction";
import type { Crawl } from "./crawls";
import { Frontier, type KnownPage } from "./frontier";
import { type Interruption, interruptionOf } from "./interruptions";
import type { Readers } from "./readers";
import type { Recorder, Visit } from "./recorder";
import type { Visitor } from "./visitor";

export interface Fetching {
  crawl: Crawl;
  visitor: Visitor;
  readers: Readers;
  recorder: Recorder;
  policy: Policy;
  /** Answers that this crawl has had already. */
  answers: ReadonlyMap<string, Answer>;
  /** How many pages the crawl may fetch in all. */
  allowance: number;
  onProgress?: (crawl: Crawl) => void;
}

export type Ending = Interruption | { kind: "done" | "allowance" | "challenge" | "url-limit" };

const BATCH = 100;
const COMMIT_EVERY = 250;
const CHALLENGES_IN_A_ROW = 25;

/** Why a page is not to be fetched, if it is not. */
function screen(page: KnownPage, { policy, recorder, answers, crawl }: Fetching): Visit["outcome"] | undefined {
  if (policy.robots.blockedBy(ROBOTS_TOKEN, page.path) !== undefined) return { kind: "skipped" };
  if (policy.rules(page.path).skip && !isKept(crawl.siteId, page.path)) return { kind: "skipped" };
  const trap = recorder.traps.find(page);
  const vouchedFor = (): boolean =>
    page.inSitemap !== null ||
    page.foundIn === null ||
    page.verdict === "listed" ||
    lastPublished(page.id) !== undefined;
  return trap && (trap.absolute || !vouchedFor()) ? { kind: "skipped", trap } : answers.get(page.path);
}

/** Fetches the frontier until it is empty or something ends the crawl. What is under way then is left unrecorded. */
export async function fetchPages(fetching: Fetching): Promise<Ending> {
  const { crawl, visitor, readers, recorder } = fetching;
  const frontier = new Frontier(crawl);
  // More than the gate lets through, so that pages being read or pausing between tries leave it busy.
  const mostInHand = 8 * visitor.site.settings.speed.concurrency;
  let allowance = fetching.allowance - crawl.fetched;
  let overAllowance = false;
  let inHand = 0;
  let visits: Visit[] = [];
  let failure: { error: unknown } | undefined;
  let wake = (): void => {};
  let lastCommit = { time: performance.now(), fetched: crawl.fetched };

  /** Returns whether there is nothing more to start. */
  function startVisits(): boolean {
    while (inHand < mostInHand && visits.length < BATCH) {
      const page = overAllowance ? undefined : frontier.next();
      if (!page) return true;
      const outcome = screen(page, fetching);
      if (outcome) visits.push({ page, outcome });
      else if (allowance-- <= 0) overAllowance = true;
      else void visit(page);
    }
    return false;
  }

  async function visit(page: KnownPage): Promise<void> {
    inHand++;
    try {
      const outcome = await visitor.inspect(readers.taskFor(page));
      visits.push({ page, outcome });
    } catch (error) {
      failure ??= { error };
    }
    inHand--;
    wake();
  }

  async function commit(): Promise<void> {
    const batch = visits;
    visits = [];
    const started = performance.now();
    await recorder.commit(batch);
    frontier.committed(
      batch.map(({ page }) => page),
      recorder.discovery.takeReprieved(),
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
      const drained = startVisits();
      const overdue = performance.now() - lastCommit.time >= COMMIT_EVERY;
      if (visits.length >= BATCH || overdue || (drained && visits.length > 0)) {
        await commit();
        const interruption = interruptionOf(visitor.site, crawl);
        if (interruption) return interruption;
        if (recorder.challenges >= CHALLENGES_IN_A_ROW) return { kind: "challenge" };
      } else if (drained && inHand === 0) {
        return { kind: overAllowance ? "allowance" : "done" };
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
