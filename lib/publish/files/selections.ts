import { HOUR } from "../../base/clock";
import { shorten } from "../../base/words";
import type { FeedItem } from "../../feeds/feeds";
import { FEED_LIMIT } from "../../settings/file-settings";
import { type DescribedPage, LLMS_LIMIT } from "../../sitemaps/llms";
import { pageName } from "../../sitemaps/sections";
import { byPath } from "../../sitemaps/shard";
import { sql } from "../../store/database/sql";
import { letOthersIn } from "../../store/transaction";
import { normalizePattern } from "../../urls/patterns";
import { publicUrl } from "../../urls/scope";
import type { Draft } from "../draft";
import { pageSummary } from "../entries/describe";
import { type Entry, IN_SPAN, openEntries, openSpans } from "../entries/entries";

const RECENT = 48 * HOUR;
const SUMMARY_LENGTH = 500;

interface FeedFilter {
  patterns: string[];
  language: string;
}

type Named = Pick<Entry, "pageId" | "path" | "spelling" | "title">;

function described(draft: Draft, entry: Named): DescribedPage {
  const { pageId, path } = entry;
  const url = publicUrl(draft.layout.shape.scope, entry);
  return {
    pageId,
    path,
    url,
    title: pageName(entry.title, url),
    summary: shorten(pageSummary(pageId), SUMMARY_LENGTH),
  };
}

type Dated = Named & { date: number };

function newestFirst(entries: Dated[]): Dated[] {
  return [...new Map(entries.map((entry) => [entry.pageId, entry])).values()].sort(
    (a, b) => b.date - a.date || byPath(a, b),
  );
}

/**
 * The latest pages, with all recent ones and all that are new or changed since the previous publication. Finding the
 * latest takes a pass over the site, unless the feed's `previous` pages are all still there and none is older.
 */
export async function feedItems(
  draft: Draft,
  { patterns, language }: FeedFilter,
  previous?: FeedItem[],
): Promise<FeedItem[]> {
  const { siteId, number, freshIn, now, layout } = draft;
  const globs = JSON.stringify(patterns.map((pattern) => normalizePattern(pattern).replaceAll("?", "[?]")));
  const ids = JSON.stringify(previous?.map((item) => item.pageId) ?? []);
  const newest = (index: string, condition: string, parameters = {}): Dated[] =>
    sql<Dated>(
      `SELECT pageId, e.path, spelling, title, date FROM Entry e INDEXED BY Entry_${index}_idx
       WHERE siteId = @siteId AND toVersion IS NULL AND date IS NOT NULL AND ${condition}
         AND (@globs = '[]' OR EXISTS (SELECT 1 FROM json_each(@globs) WHERE e.path GLOB value))
         AND (@language = '' OR language || '-' LIKE @language || '-%')
       ORDER BY date DESC, e.path LIMIT ${FEED_LIMIT}`,
    ).all({ siteId, number, freshIn, globs, language, ids, ...parameters });

  /** The spans with the newest dates go first, which leaves the rest little or nothing to add. */
  async function newestOfAll(): Promise<Dated[]> {
    const latestIn = sql<number | null>(`SELECT max(date) FROM Entry WHERE ${IN_SPAN}`).pluck();
    const spans = [];
    for await (const span of openSpans(siteId)) {
      const latest = latestIn.get({ siteId, ...span });
      if (typeof latest === "number") spans.push({ ...span, latest });
    }
    let best: Dated[] = [];
    for (const span of spans.sort((a, b) => b.latest - a.latest)) {
      const started = performance.now();
      const least = best[FEED_LIMIT - 1]?.date ?? Number.NEGATIVE_INFINITY;
      if (span.latest < least) break;
      const found = newest("siteId_toVersion", `${IN_SPAN} AND date >= @least`, { ...span, least });
      best = newestFirst([...best, ...found]).slice(0, FEED_LIMIT);
      await letOthersIn(started);
    }
    return best;
  }

  const kept = newest("pageId", "pageId IN (SELECT value FROM json_each(@ids))");
  const dates = new Map(kept.map((entry) => [entry.pageId, entry.date]));
  const stillLatest = previous?.every((item) => (dates.get(item.pageId) ?? 0) >= item.date);
  const latest = stillLatest
    ? newestFirst([...kept, ...newest("siteId_fromVersion", "fromVersion = @number")])
    : await newestOfAll();
  return newestFirst([
    ...latest.filter(({ date }, rank) => rank < layout.shape.files.feedSize || date >= now - RECENT),
    ...newest("siteId_fromVersion", "fromVersion >= @freshIn AND changedIn = @freshIn"),
  ])
    .slice(0, FEED_LIMIT)
    .map((entry) => ({ ...described(draft, entry), date: entry.date }));
}

async function shortestPaths(siteId: number): Promise<number[]> {
  const read = sql<Pick<Entry, "pageId" | "path">>(
    `SELECT pageId, path FROM Entry WHERE ${IN_SPAN} AND length(path) <= @most AND (length(path) < @most OR path < @path)
     ORDER BY length(path), path LIMIT ${LLMS_LIMIT.count}`,
  );
  let best: Pick<Entry, "pageId" | "path">[] = [];
  for await (const span of openSpans(siteId)) {
    const path = best[LLMS_LIMIT.count - 1]?.path ?? "";
    best = [...best, ...read.all({ siteId, ...span, path, most: path.length || Number.POSITIVE_INFINITY })]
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
