import { plural } from "../base/words";
import type { Site } from "../sites/site";
import { isWorking, stepWork } from "../status/work";
import { findSchedule, resetMissedRuns } from "../store/schedules";
import { endProblem, recordProblem, recordSuccess, statusOf } from "../store/statuses";
import { write } from "../store/transaction";

const MISSED_LIMIT = 2;

/** Records the problem once two scheduled runs in a row have ended without bringing the files up to date. */
export async function checkMissedRuns({ id: siteId }: Site): Promise<void> {
  const key = { siteId, subject: "schedule" } as const;
  const missedNow = (): string | undefined => {
    const begun = findSchedule(siteId)?.missed ?? 0;
    if (begun < MISSED_LIMIT) return undefined;
    const count = begun - Number(isWorking(stepWork(siteId, "crawl")) || isWorking(stepWork(siteId, "publish")));
    const message = `The site has missed ${plural(count, "scheduled publication")} in a row.`;
    return count >= MISSED_LIMIT && message !== statusOf(key).problem?.message ? message : undefined;
  };
  if (!missedNow()) return;
  await write(() => {
    const message = missedNow();
    const remedy = "Search engines still see the old sitemaps. The site's overview shows which step is stuck.";
    if (message) recordProblem(key, { cause: "missed", level: "error", message, remedy });
  });
}

/** Call inside `write`, when the live files hold all that was crawled. That makes up for a run only if crawling works. */
export function recordUpToDate(siteId: number): void {
  endProblem({ siteId, subject: "approval" });
  if (statusOf({ siteId, subject: "crawl" }).state !== "good") return;
  const key = { siteId, subject: "schedule" } as const;
  if (resetMissedRuns(siteId)) recordSuccess(key);
  else endProblem(key);
}
