import { type Actor, SCHEDULE } from "../activity/record";
import { sql, write } from "../db/sql";
import type { Reason } from "../listing/reasons";
import { readMediaChoice, videoAddress } from "../sitemaps/media";
import type { AlternateLink, ListedVideo } from "../sitemaps/urlset";
import { reloadSite, type Site } from "../sites/site";
import { publicUrl } from "../urls/scope";
import { buildFiles } from "./build-files";
import { storedMediaChoice } from "./describe";
import { assertIntact, type Draft, placePage, removePage, withDraft, withPublishLock } from "./draft";
import { type Entry, entriesById, jsonOf, listOf, newsUntil, type StoredEntry, slices } from "./entries";
import { goLive } from "./finish";
import { addressingOf, sameData } from "./layout";
import { mediaKey } from "./media-rules";
import { liveVersion, type Version } from "./records";
import { inVersion } from "./versions";

export interface Refreshed {
  outcome: "published" | "unchanged";
  version: number | null;
}

const LIVE_ENTRY = `CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = p.id AND ${inVersion("e", "@live")}`;

/** Ids of the live entries that editors have excluded since. */
function excludedEntries({ siteId, number, count }: Version): number[] {
  const ids = sql<number>(
    `SELECT e.id FROM Page p ${LIVE_ENTRY} WHERE p.siteId = @siteId AND p.verdict IN ('excluded', 'rule')`,
  )
    .pluck()
    .all({ siteId, live: number });
  return ids.length < count ? ids : [];
}

/** The entry without the images and videos that editors have excluded, and without alternates among `gone`. */
function trimmed({ siteId, layout }: Version, entry: Entry, gone: Set<string>): Entry {
  const { excluded } = readMediaChoice(storedMediaChoice(siteId, entry.path));
  const kept = (url = ""): boolean => !excluded.includes(mediaKey(layout.shape.scope, url));
  return {
    ...entry,
    alternates: jsonOf(listOf<AlternateLink>(entry.alternates).filter(([, url]) => !gone.has(url))),
    images: jsonOf(listOf<string>(entry.images).filter(kept)),
    videos: jsonOf(listOf<ListedVideo>(entry.videos).filter((video) => kept(videoAddress(video)))),
  };
}

function entriesWithExcludedMedia(live: Version): number[] {
  return sql<StoredEntry>(
    `SELECT e.* FROM Choice c CROSS JOIN Page p ON p.siteId = c.siteId AND p.path = c.path ${LIVE_ENTRY}
     WHERE c.siteId = @siteId AND c.media IS NOT NULL`,
  )
    .all({ siteId: live.siteId, live: live.number })
    .filter((entry) => !sameData(entry, trimmed(live, entry, new Set())))
    .map((entry) => entry.id);
}

async function stageExclusions(draft: Draft, live: Version, excluded: number[], withMedia: number[]): Promise<void> {
  const gone = new Set<string>();
  const verdict = sql<Reason | "listed">("SELECT verdict FROM Page WHERE id = ?").pluck();
  for await (const ids of slices(excluded)) {
    await write(() => {
      for (const entry of entriesById(ids)) {
        removePage(draft, entry, verdict.get(entry.pageId) === "rule" ? "rule" : "excluded");
        gone.add(publicUrl(live.layout.shape.scope, entry));
      }
    });
  }
  const translated = "SELECT id FROM Entry WHERE siteId = ? AND toVersion IS NULL AND alternates IS NOT NULL";
  const naming = gone.size > 0 ? sql<number>(translated).pluck().all(live.siteId) : [];
  for await (const ids of slices([...new Set([...withMedia, ...naming])])) {
    await write(() => {
      for (const entry of entriesById(ids).filter(({ toVersion }) => toVersion === null)) {
        const news = newsUntil(entry) > draft.now ? entry.news : null;
        placePage(draft, { ...trimmed(live, entry, gone), news }, entry);
      }
    });
  }
}

/** `refreshLive` for a caller that has the publishing lock. */
export async function refreshLocked(site: Site, actor: Actor): Promise<Refreshed> {
  const live = liveVersion(site.id);
  if (!live) return { outcome: "unchanged", version: null };
  const addressing = addressingOf(site);
  const excluded = excludedEntries(live);
  const withMedia = entriesWithExcludedMedia(live);
  const newsIsOld = live.newsUntil !== null && live.newsUntil <= Date.now();
  if (excluded.length + withMedia.length === 0 && !newsIsOld && sameData(addressing, live.layout.addressing)) {
    return { outcome: "unchanged", version: live.number };
  }
  return withDraft(site.id, { ...live.layout, addressing }, async (draft): Promise<Refreshed> => {
    assertIntact(draft.liveFiles);
    await stageExclusions(draft, live, excluded, withMedia);
    await buildFiles(draft, "files");
    await goLive(draft, { actor, cause: "refresh" });
    return { outcome: "published", version: draft.number };
  });
}

/**
 * Applies to the live version what needs no review: editors' exclusions, the ageing of news, and the addresses, hubs
 * and key file that the site has now. Nothing that a crawl has seen since gets in.
 */
export function refreshLive(site: Site, actor: Actor = SCHEDULE): Promise<Refreshed> {
  return withPublishLock(site.id, () => refreshLocked(reloadSite(site), actor));
}

/** The sites whose live news sitemap holds an article that is too old. */
export function sitesWithOldNews(): number[] {
  return sql<number>(
    "SELECT s.id FROM Site s JOIN Version v ON v.siteId = s.id AND v.number = s.liveVersion WHERE v.newsUntil <= ?",
  )
    .pluck()
    .all(Date.now());
}
