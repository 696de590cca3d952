import { DAY } from "../base/clock";
import { AppError, isAppError } from "../base/errors";
import type { Site } from "../sites/site";
import { pauseInspections } from "../store/coverage/quota";
import { updateSiteCoverage } from "../store/coverage/sites";
import { type IndexState, type IndexStatus, type IndexVerdict, saveInspection } from "../store/coverage/urls";
import type { PageAddress } from "../store/submit/pages";
import { write } from "../store/transaction";
import type { Session } from "../submit/adapters/adapter";
import { answerOf } from "../submit/adapters/answers";
import { askIndexStatus } from "../submit/adapters/google";
import { normalizePath, resolveUrl } from "../urls/identity";
import { publicUrl } from "../urls/scope";
import { pacificMidnight } from "./pacific-time";
import { type Asker, inspectionsLeft, overQuota, reserveInspection } from "./quota";
import { searchConsoleOf, withSearchConsole } from "./search-console";
import { forgetOldAddress } from "./upkeep";

const STATES = new Map<string | undefined, IndexState>([
  ["PASS", "indexed"],
  ["PARTIAL", "indexed"],
  ["NEUTRAL", "not-indexed"],
  ["FAIL", "not-indexed"],
]);

const NO_REASON = "No reason given";

function normalizeUrl(url: string): string {
  return normalizePath(resolveUrl(url) ?? url);
}

/** Nothing for an answer without a verdict, which must not read as "not indexed". */
function verdictOf(url: string, answer: IndexStatus): IndexVerdict | undefined {
  const state = STATES.get(answer.verdict);
  if (!state) return undefined;
  const canonical = answer.googleCanonical || null;
  const crawledAt = Date.parse(answer.lastCrawlTime ?? "");
  return {
    state,
    inspectedAt: Date.now(),
    reason: answer.coverageState || NO_REASON,
    crawledAt: crawledAt > 0 ? crawledAt : null,
    canonical,
    otherCanonical: canonical !== null && normalizeUrl(canonical) !== normalizeUrl(url),
    answer,
  };
}

/** Google's own word that a quota is used up, as it is when another tool shares the property. */
async function quotaError({ property }: Session, error: unknown): Promise<AppError> {
  const { meaning: message, wait = 0 } = answerOf(error);
  if (wait < DAY) {
    const remedy = "Try again in a minute. If Google still refuses, another tool has used the day's inspections.";
    return new AppError("inspection-quota", { message, remedy });
  }
  await write(() => pauseInspections(property, pacificMidnight(Date.now(), 1)));
  return overQuota("day");
}

/** Counts one inspection against the quota, asks Google and stores what it says. */
export async function inspectWith(
  session: Session,
  site: Site,
  page: PageAddress,
  asker: Asker,
): Promise<IndexVerdict | undefined> {
  const url = publicUrl(site.scope, page);
  await reserveInspection(session.property, asker);
  const answer = await askIndexStatus(session, url).catch(async (error: unknown) => {
    throw answerOf(error).overQuota ? await quotaError(session, error) : error;
  });
  const verdict = verdictOf(url, answer);
  await write(() => saveInspection(site.id, page.path, verdict));
  return verdict;
}

/**
 * Asks, for a person, what Google's index holds for any URL of the site. It only reports: it requests no indexing.
 * Gives nothing when Google has no verdict.
 */
export async function inspectInGoogle(site: Site, page: PageAddress): Promise<IndexVerdict | undefined> {
  try {
    await forgetOldAddress(site);
    const verdict = await withSearchConsole(site, undefined, (session) => inspectWith(session, site, page, "person"));
    // The next round brings the day's figures and the incidents up to date with it.
    await write(() => updateSiteCoverage(site.id, { inspectDueAt: 0 }));
    return verdict;
  } catch (error) {
    if (!isAppError(error, "engine-answer") || answerOf(error).result === "refused") throw error;
    throw new AppError("inspection-failed", { message: answerOf(error).meaning, remedy: "Try again later." });
  }
}

/** How many more a person may ask for today. Nothing when the site has no Search Console. */
export function inspectionsLeftToday(site: Site): number | undefined {
  const engine = searchConsoleOf(site);
  return engine && inspectionsLeft(engine.property ?? "", "person").day;
}
