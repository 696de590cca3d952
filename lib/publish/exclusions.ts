import { sql, write } from "../db/sql";
import { readMediaChoice, videoAddress } from "../sitemaps/media";
import type { AlternateLink, ListedVideo } from "../sitemaps/urlset";
import { publicUrl } from "../urls/scope";
import { storedMediaChoice } from "./describe";
import { type Draft, placePage, removePage } from "./draft";
import { type Entry, entriesById, jsonOf, listOf, newsUntil, type StoredEntry, slices } from "./entries";
import { sameData } from "./layout";
import { mediaKey } from "./media-rules";
import type { Version } from "./records";
import { inVersion } from "./versions";

/** Ids of a version's entries whose page, or one of whose images or videos, an editor has excluded since. */
export interface Exclusions {
  excluded: number[];
  withMedia: number[];
}

const ITS_ENTRY = `CROSS JOIN Entry e INDEXED BY Entry_pageId_idx ON e.pageId = p.id AND ${inVersion("e", "@number")}`;

/** With every page excluded there are none, since an empty sitemap is never published. */
function excludedEntries({ siteId, number, count }: Version): number[] {
  const ids = sql<number>(
    `SELECT e.id FROM Page p ${ITS_ENTRY} WHERE p.siteId = @siteId AND p.verdict IN ('excluded', 'rule')`,
  )
    .pluck()
    .all({ siteId, number });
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

function entriesWithExcludedMedia(version: Version): number[] {
  return sql<StoredEntry>(
    `SELECT e.* FROM Choice c CROSS JOIN Page p ON p.siteId = c.siteId AND p.path = c.path ${ITS_ENTRY}
     WHERE c.siteId = @siteId AND c.media IS NOT NULL`,
  )
    .all({ siteId: version.siteId, number: version.number })
    .filter((entry) => !sameData(entry, trimmed(version, entry, new Set())))
    .map((entry) => entry.id);
}

export function exclusionsSince(version: Version): Exclusions {
  return { excluded: excludedEntries(version), withMedia: entriesWithExcludedMedia(version) };
}

/** Applies them to a draft whose entries are those of `version`. */
export async function stageExclusions(
  draft: Draft,
  version: Version,
  { excluded, withMedia }: Exclusions,
): Promise<void> {
  const gone = new Set<string>();
  const verdict = sql<string>("SELECT verdict FROM Page WHERE id = ?").pluck();
  for await (const ids of slices(excluded)) {
    await write(() => {
      for (const entry of entriesById(ids)) {
        removePage(draft, entry, verdict.get(entry.pageId) === "rule" ? "rule" : "excluded");
        gone.add(publicUrl(version.layout.shape.scope, entry));
      }
    });
  }
  const translated = "SELECT id FROM Entry WHERE siteId = ? AND toVersion IS NULL AND alternates IS NOT NULL";
  const naming = gone.size > 0 ? sql<number>(translated).pluck().all(version.siteId) : [];
  for await (const ids of slices([...new Set([...withMedia, ...naming])])) {
    await write(() => {
      for (const entry of entriesById(ids).filter(({ toVersion }) => toVersion === null)) {
        const news = newsUntil(entry) > draft.now ? entry.news : null;
        placePage(draft, { ...trimmed(version, entry, gone), news }, entry);
      }
    });
  }
}
