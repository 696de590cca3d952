import { LIMITS } from "../base/limits";
import { judgePaths } from "../pages/verdicts/judge";
import type { Site } from "../sites/site";
import { updateSiteCoverage } from "../store/coverage/sites";
import {
  applyStagedClicks,
  type ClicksStep,
  clearStagedClicks,
  clearUnstagedClicks,
  stageClicks,
  type UrlClicks,
} from "../store/coverage/staged-clicks";
import { letOthersIn, write } from "../store/transaction";
import { askPageClicks, type PageClicks, type Period } from "../submit/adapters/google";
import { resolveUrl } from "../urls/identity";
import { locate, originAliases, type Scope } from "../urls/scope";
import { pacificDate } from "./pacific-time";
import { withSearchConsole } from "./search-console";

export const CLICK_DAYS = 28;
/** Google takes up to this many days to finish a day's figures. */
const DELAY_DAYS = 3;
const ROWS_A_TRANSACTION = 2000;

/** A property can hold other sites too, and a staging copy's own address is not what is published. */
function ownRows(scope: Scope, rows: PageClicks[]): UrlClicks[] {
  const origins = originAliases(scope.published.origin);
  return rows.flatMap((row) => {
    const url = resolveUrl(row.url);
    const location = url && origins.some((origin) => url.startsWith(`${origin}/`)) && locate(scope, url);
    return location && location.path.length <= LIMITS.urlLength ? { ...row, url, path: location.path } : [];
  });
}

function stageAll(site: Site, period: Period, signal?: AbortSignal): Promise<void> {
  return withSearchConsole(site, signal, async (session) => {
    for await (const rows of askPageClicks(session, period)) {
      for (let at = 0; at < rows.length; at += ROWS_A_TRANSACTION) {
        const started = performance.now();
        const own = ownRows(site.scope, rows.slice(at, at + ROWS_A_TRANSACTION));
        await write(() => stageClicks(site.id, own));
        await letOthersIn(started);
      }
    }
  });
}

/** Clean-up removes no URL with clicks, so verdicts follow each step. */
async function inSteps(site: Site, step: (siteId: number, after: string) => ClicksStep): Promise<void> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const started = performance.now();
    const from: string = after;
    const { cursor, toJudge }: ClicksStep = await write(() => step(site.id, from));
    if (toJudge.length > 0 && site.settings.cleanup.enabled) await (await judgePaths(site, toJudge)).fetch(site.id);
    after = cursor;
    await letOthersIn(started);
  }
}

/** Replaces the site's clicks and impressions with those of the latest 28 days. If any request fails, the old ones stay. */
export async function fetchClicks(site: Site, signal?: AbortSignal): Promise<void> {
  const now = Date.now();
  const period = { from: pacificDate(now, 1 - DELAY_DAYS - CLICK_DAYS), to: pacificDate(now, -DELAY_DAYS) };
  await clearStagedClicks(site.id);
  await stageAll(site, period, signal);
  await inSteps(site, applyStagedClicks);
  await inSteps(site, clearUnstagedClicks);
  await write(() => updateSiteCoverage(site.id, { clicksAt: now, clicksFrom: period.from, clicksTo: period.to }));
  await clearStagedClicks(site.id);
}
