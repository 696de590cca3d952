import { reloadSite, type Site } from "../../sites/site";
import { copiesToJudge, pagesToJudge, pagesToJudgeAfter } from "../../store/pages/verdicts";
import { letOthersIn, write } from "../../store/transaction";
import { logVerdictChange } from "../history/change-log";
import { measureDepths } from "../rules/depths";
import { listingPolicy, ruleSpecs } from "../rules/in-force";
import { Judge, type VerdictListener } from "./judge-batch";
import type { PassedOver } from "./passed-over";

const PATHS_AT_ONCE = 1000;

/** Re-runs every verdict of a site from what is stored. It fetches nothing. */
export async function judgeSite(stale: Site, onVerdict: VerdictListener = logVerdictChange): Promise<PassedOver> {
  const site = reloadSite(stale);
  await measureDepths(site, ruleSpecs(site));
  const { robots } = listingPolicy(site);
  const judge = new Judge(site.id, { onVerdict });
  for (let cursor: number | undefined = 0; cursor !== undefined; ) {
    const after: number = cursor;
    const started = performance.now();
    cursor = await write(() => {
      const rows = pagesToJudgeAfter(site.id, after);
      // Read afresh, so that a long pass never undoes a rule or setting saved while it runs.
      judge.store(rows, listingPolicy(reloadSite(site), robots));
      return rows.at(-1)?.id;
    });
    await letOthersIn(started);
  }
  return judge.passedOver;
}

/** Re-runs the verdicts of these pages, and of their copies, whose verdicts depend on them. */
export async function judgePaths(
  stale: Site,
  paths: readonly string[],
  onVerdict: VerdictListener = logVerdictChange,
): Promise<PassedOver> {
  const site = reloadSite(stale);
  const policy = listingPolicy(site);
  const judge = new Judge(site.id, { onVerdict });
  const groups = new Set<number>();
  for (let start = 0; start < paths.length; start += PATHS_AT_ONCE) {
    const started = performance.now();
    await write(() => {
      const rows = pagesToJudge(site.id, paths.slice(start, start + PATHS_AT_ONCE));
      for (const row of rows) if (row.hasCopies && row.contentHash !== null) groups.add(row.contentHash);
      judge.store(rows, policy);
    });
    await letOthersIn(started);
  }
  for (const contentHash of groups) {
    const copies = copiesToJudge(site.id, contentHash);
    for (let more = true; more; ) {
      const started = performance.now();
      more = await write(() => {
        const next = copies.next();
        if (!next.done) judge.store(next.value, policy);
        return !next.done;
      });
      await letOthersIn(started);
    }
  }
  return judge.passedOver;
}
