import { HOUR, MINUTE, SECOND } from "../base/clock";
import { isAppError } from "../base/errors";
import type { Site } from "../sites/site";
import { countSitesOnProperty } from "../store/coverage/sites";
import { saveInspection } from "../store/coverage/urls";
import type { PageAddress } from "../store/submit/pages";
import { write } from "../store/transaction";
import type { Session } from "../submit/adapters/adapter";
import { answerOf } from "../submit/adapters/answers";
import { inspectWith } from "./inspect";
import { pacificMidnight } from "./pacific-time";
import { pagesToInspect } from "./priority";
import { inspectionsLeft } from "./quota";
import { withSearchConsole } from "./search-console";

/** Rounds are small, so that the sites of one property take turns at its quota. */
const MOST_A_ROUND = 100;
/** Google takes several seconds over each. */
const AT_ONCE = 5;
const MOST_FAILURES = 3;
const BETWEEN_ROUNDS = 15 * SECOND;
/** Google does not always say whether it is the minute's quota or the day's that another tool has used. */
const AFTER_REFUSAL = 15 * MINUTE;

export interface Round {
  /** How many inspections Google answered. */
  answered: number;
  nextAt: number;
}

/** Throws what ended the round, or its last failure if none was answered. A quota that runs out is no failure. */
async function inspectAll(session: Session, site: Site, pages: PageAddress[], signal?: AbortSignal): Promise<Round> {
  const waiting = [...pages];
  const failures: unknown[] = [];
  let fatal: unknown;
  let isOverQuota = false;
  let answered = 0;

  async function noteFailure(page: PageAddress, error: unknown): Promise<void> {
    const { result, itemOnly } = answerOf(error);
    if (isAppError(error, "inspection-quota")) isOverQuota = true;
    else if (signal?.aborted || (result === "refused" && !itemOnly)) fatal ??= error;
    else {
      // It goes to the back, so that a URL on which Google always fails holds up no other.
      await write(() => saveInspection(site.id, page.path, undefined));
      if (failures.push(error) >= MOST_FAILURES) fatal ??= error;
    }
  }

  async function inspectWhile(goesOn: () => boolean): Promise<void> {
    while (goesOn() && !fatal && !isOverQuota) {
      const page = waiting.shift();
      if (!page) return;
      await inspectWith(session, site, page, "automatic").then(
        () => answered++,
        (error: unknown) => noteFailure(page, error),
      );
    }
  }

  // One at a time until Google has answered, so that a wrong key or an outage wastes little of the quota.
  await inspectWhile(() => answered === 0);
  await Promise.all(Array.from({ length: AT_ONCE }, () => inspectWhile(() => true)));
  if (fatal || (answered === 0 && !isOverQuota)) throw fatal ?? failures.at(-1);
  const refusedByGoogle = isOverQuota && inspectionsLeft(session.property, "automatic").minute > 0;
  return { answered, nextAt: Date.now() + (refusedByGoogle ? AFTER_REFUSAL : BETWEEN_ROUNDS) };
}

/** Inspects the site's most pressing pages, as far as its share of the quota goes. */
export function inspectRound(site: Site, keyPageIds: number[], signal?: AbortSignal): Promise<Round> {
  return withSearchConsole(site, signal, async (session) => {
    const { day, minute } = inspectionsLeft(session.property, "automatic");
    if (day === 0) return { answered: 0, nextAt: pacificMidnight(Date.now(), 1) };
    if (minute === 0) return { answered: 0, nextAt: Date.now() + MINUTE };
    const share = Math.ceil(day / Math.max(1, countSitesOnProperty(session.property)));
    const pages = pagesToInspect(site.id, keyPageIds, Math.min(MOST_A_ROUND, share, minute));
    if (pages.length === 0) return { answered: 0, nextAt: Date.now() + HOUR };
    return inspectAll(session, site, pages, signal);
  });
}
