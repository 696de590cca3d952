import { SECOND } from "../base/clock";
import { AppError, problemOf } from "../base/errors";
import { quietUntil } from "../crawl/interruptions";
import { homePaths } from "../crawl/start/home";
import type { RunAgain } from "../jobs/handler";
import { getSite, type Site } from "../sites/site";
import { findCheck, type MigrationCheck, saveEnding } from "../store/redirects/checks";
import { type Finding, type OldUrl, saveFinding, waitingUrlsAfter } from "../store/redirects/old-urls";
import { write } from "../store/transaction";
import { originOf } from "./hosts";
import { storeOldUrls } from "./intake";
import { classify } from "./outcomes";
import { candidatesOf } from "./sources";
import { suggestPages } from "./suggest/suggest";
import { type Trace, Tracer } from "./tracer";

/** After so many failures in a row the site is taken to be down, and the rest of the list waits. */
const FAILURES_TO_GIVE_UP = 50;

function* waitingUrls(checkId: number): Generator<OldUrl> {
  for (
    let rows = waitingUrlsAfter(checkId, 0);
    rows.length > 0;
    rows = waitingUrlsAfter(checkId, rows.at(-1)?.id ?? 0)
  ) {
    yield* rows;
  }
}

/** When to start afresh, if the run must not go on: in quiet hours, or after the site has moved. */
function interruption(site: Site): RunAgain | undefined {
  const now = getSite(site.id);
  const runAgainAt = quietUntil(now, Date.now()) ?? (now.url === site.url ? undefined : Date.now());
  return runAgainAt === undefined ? undefined : { runAgainAt };
}

/** Asks for each URL that has no outcome, a few at once, and stores the outcomes every second. */
async function traceWaiting(site: Site, checkId: number, tracer: Tracer): Promise<RunAgain | undefined> {
  const homes = homePaths(site);
  const queue = waitingUrls(checkId);
  const found: [id: number, Finding][] = [];
  let savedAt = performance.now();
  let failures = 0;
  let later: RunAgain | undefined;
  const save = (): Promise<void> => {
    savedAt = performance.now();
    return write(() => {
      for (const [id, finding] of found.splice(0)) saveFinding(id, finding);
    });
  };
  const watchForOutage = ({ steps, end }: Trace): void => {
    if (originOf(steps.at(-1)?.url ?? "") !== site.scope.published.origin) return;
    failures = end.kind === "failure" ? failures + 1 : 0;
    if (end.kind !== "failure" || failures < FAILURES_TO_GIVE_UP) return;
    const message = `${FAILURES_TO_GIVE_UP} URLs in a row failed. ${end.problem.message}`;
    throw new AppError(end.problem.kind, { ...end.problem, message });
  };
  // A loop that ends early closes the queue, and with it the others.
  const work = async (): Promise<void> => {
    for (const { id, url } of queue) {
      const trace = await tracer.trace(url);
      found.push([id, classify(trace, homes)]);
      watchForOutage(trace);
      if (performance.now() - savedAt < SECOND) continue;
      await save();
      later ??= interruption(site);
      if (later) return;
    }
  };
  const results = await Promise.allSettled(Array.from({ length: site.settings.speed.concurrency }, work));
  await save();
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return later;
}

async function advance(site: Site, check: MigrationCheck, signal: AbortSignal): Promise<RunAgain | undefined> {
  const intake = check.intake ?? (await storeOldUrls(site, check, candidatesOf(site, check.source, signal), signal));
  // The site may have moved away from the address that it had when the list was read.
  const tracer = await Tracer.open(site, { formerOrigins: [...intake.formerOrigins, intake.siteOrigin], signal });
  try {
    const later = await traceWaiting(site, check.id, tracer);
    if (later) return later;
    await suggestPages(site, check.id, tracer, signal);
    await write(() => saveEnding(check.id, { finishedAt: Date.now() }));
    return undefined;
  } finally {
    await tracer.close();
  }
}

/** Reads the old URLs, asks for them and suggests pages, going on from wherever the check had got to. */
export async function runCheck(site: Site, checkId: number, signal: AbortSignal): Promise<RunAgain | undefined> {
  const check = findCheck(site.id, checkId);
  if (!check) return undefined;
  try {
    if (check.problem) await write(() => saveEnding(checkId, {}));
    return interruption(site) ?? (await advance(site, check, signal));
  } catch (error) {
    if (!signal.aborted) await write(() => saveEnding(checkId, { problem: problemOf(error) }));
    throw error;
  }
}
