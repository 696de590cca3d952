import { HOUR } from "../../base/clock";
import { shorten } from "../../base/words";
import type { FeedItem } from "../../feeds/feeds";
import { FEED_LIMIT } from "../../sitemaps/file-settings";
import { type DescribedPage, LLMS_LIMIT } from "../../sitemaps/llms";
import { pageName } from "../../sitemaps/sections";
import { byPath } from "../../sitemaps/shard";
import { type Entry, entryRanges, openEntries } from "../../store/publish/entries";
import { firstPathOf } from "../../store/publish/pages";
import type { DatedEntry, FeedFilter, TitledEntry } from "../../store/publish/selections";
import {
  latestDateIn,
  newestAmong,
  newestChangedIn,
  newestInRange,
  newestOpenedIn,
  shortestPathsIn,
} from "../../store/publish/selections";
import { letOthersIn } from "../../store/transaction";
import { publicUrl } from "../../urls/scope";
import type { Draft } from "../draft";
import { pageSummary } from "../entries/describe";

const RECENT = 48 * HOUR;
const SUMMARY_LENGTH = 500;

function described(draft: Draft, entry: TitledEntry): DescribedPage {
  const { pageId, path } = entry;
  const { shape } = draft.layout;
  const url = publicUrl(shape.scope, entry);
  return {
    pageId,
    path,
    url,
    title: pageName(entry.title, url, shape.shared),
    summary: shorten(pageSummary(pageId, shape), SUMMARY_LENGTH),
  };
}

function newestFirst(entries: DatedEntry[]): DatedEntry[] {
  return [...new Map(entries.map((entry) => [entry.pageId, entry])).values()].sort(
    (a, b) => b.date - a.date || byPath(a, b),
  );
}

/** Finds a feed's newest entries in the whole site. Ranges of ids are read newest first, so the later ones add little. */
async function newestOfAll(filter: FeedFilter): Promise<DatedEntry[]> {
  const ranges = [];
  for await (const range of entryRanges(filter.siteId)) {
    const latest = latestDateIn(range);
    if (latest !== null) ranges.push({ range, latest });
  }
  let best: DatedEntry[] = [];
  for (const { range, latest } of ranges.sort((a, b) => b.latest - a.latest)) {
    const started = performance.now();
    const least = best[FEED_LIMIT - 1]?.date ?? Number.NEGATIVE_INFINITY;
    if (latest < least) break;
    best = newestFirst([...best, ...newestInRange(filter, range, least)]).slice(0, FEED_LIMIT);
    await letOthersIn(started);
  }
  return best;
}

/**
 * The latest pages, with all recent ones and all that are new or changed since the previous publication. Finding the
 * latest takes a pass over the site, unless the feed's `previous` pages are all still there and none is older.
 */
export async function feedItems(
  draft: Draft,
  { patterns, language }: Omit<FeedFilter, "siteId">,
  previous?: FeedItem[],
): Promise<FeedItem[]> {
  const { siteId, number, pagesChangedIn, now, layout } = draft;
  const filter = { siteId, patterns, language };
  const kept = newestAmong(filter, previous?.map((item) => item.pageId) ?? []);
  const dates = new Map(kept.map((entry) => [entry.pageId, entry.date]));
  const stillLatest = previous?.every((item) => (dates.get(item.pageId) ?? 0) >= item.date);
  const latest = stillLatest ? newestFirst([...kept, ...newestOpenedIn(filter, number)]) : await newestOfAll(filter);
  return newestFirst([
    ...latest.filter(({ date }, rank) => rank < layout.shape.files.feedSize || date >= now - RECENT),
    ...newestChangedIn(filter, pagesChangedIn),
  ])
    .slice(0, FEED_LIMIT)
    .map((entry) => ({ ...described(draft, entry), date: entry.date, firstPath: firstPathOf(entry.pageId) }));
}

async function shortestPaths(siteId: number): Promise<number[]> {
  let best: Pick<Entry, "pageId" | "path">[] = [];
  for await (const range of entryRanges(siteId)) {
    best = [...best, ...shortestPathsIn(range, LLMS_LIMIT.count, best[LLMS_LIMIT.count - 1]?.path)]
      .sort((a, b) => a.path.length - b.path.length || byPath(a, b))
      .slice(0, LLMS_LIMIT.count);
  }
  return best.map((entry) => entry.pageId);
}

/** The pages with the shortest addresses. Choosing takes a pass over the site, which `known` spares. */
export async function mainPages(draft: Draft, known?: number[]): Promise<DescribedPage[]> {
  const ids = known ?? (await shortestPaths(draft.siteId));
  return openEntries(ids, ["pageId", "path", "spelling", "title"]).map((entry) => described(draft, entry));
}
