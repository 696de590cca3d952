import { type Actor, SCHEDULE } from "../activity/record";
import { isClockUnset, isFuture, wholeSeconds } from "../base/clock";
import { reloadSite, type Site } from "../sites/site";
import { liveVersion } from "../store/publish/versions";
import { assertIntact, withDraft, withPublishLock } from "./draft";
import { exclusionsSince, stageExclusions } from "./entries/exclusions";
import { stageDatesUpTo } from "./entries/future-dates";
import { buildFiles, quotesWithdrawn } from "./files/build";
import { addressingOf, sameData } from "./files/layout";
import { assertUsableNames } from "./files/names";
import { allowsStylesheet, needsRestyling } from "./files/styling";
import { goLive } from "./finish";
import { fileRecords } from "./versions/versions";

interface Refreshed {
  outcome: "published" | "unchanged";
  version: number | null;
}

/**
 * Applies to the live version what needs no review: editors' exclusions, the site's withdrawals, the ageing of news,
 * dates left in the future by the clock, and the addresses, hubs, key file and stylesheet that the site has now.
 * Nothing else that a crawl has seen since gets in.
 */
export function refreshLive(
  site: Site,
  actor: Actor = SCHEDULE,
  { signal }: { signal?: AbortSignal } = {},
): Promise<Refreshed> {
  return withPublishLock(site.id, signal, async (): Promise<Refreshed> => {
    const live = liveVersion(site.id);
    if (!live) return { outcome: "unchanged", version: null };
    const current = reloadSite(site);
    const addressing = addressingOf(current);
    const styled = allowsStylesheet(current);
    const exclusions = await exclusionsSince(live);
    const files = fileRecords(site.id, live.number);
    const isDatedAhead = !isClockUnset() && files.some(({ changedAt }) => isFuture(changedAt));
    const isBehind =
      isDatedAhead ||
      exclusions.excluded.length + exclusions.withMedia.length > 0 ||
      (live.newsUntil !== null && live.newsUntil <= Date.now()) ||
      !sameData(addressing, live.layout.addressing) ||
      files.some((file) => needsRestyling(file, styled)) ||
      (await quotesWithdrawn(site.id, files));
    if (!isBehind) return { outcome: "unchanged", version: live.number };
    const since = Math.min(live.layout.since, wholeSeconds(Date.now()));
    const layout = { ...live.layout, addressing, since };
    return withDraft({ siteId: site.id, layout, styled, signal }, async (draft) => {
      if (addressing.base !== live.layout.addressing.base) assertUsableNames(draft.layout);
      assertIntact(draft.liveFiles);
      await stageExclusions(draft, live, exclusions);
      // The pages themselves were given the same date as the version, so the next publication moves none again.
      if (isDatedAhead) await stageDatesUpTo(draft, wholeSeconds(Math.min(live.createdAt, draft.now)));
      await buildFiles(draft, "files");
      await goLive(draft, { actor, cause: "refresh" });
      return { outcome: "published", version: draft.number };
    });
  });
}
