import { readMediaChoice, videoAddress } from "../../sitemaps/media";
import type { AlternateLink, ListedVideo } from "../../sitemaps/urlset";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { publicUrl } from "../../urls/scope";
import { type Draft, placePages, removePage } from "../draft";
import { sameData } from "../files/layout";
import { mediaKey } from "../media/rules";
import type { Version } from "../versions/records";
import { inVersion } from "../versions/versions";
import { storedMediaChoice } from "./describe";
import {
  type Entry,
  entriesById,
  IN_SPAN,
  jsonOf,
  listOf,
  newsUntil,
  openSpans,
  type StoredEntry,
  slices,
} from "./entries";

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

async function entriesWithAlternates(siteId: number): Promise<number[]> {
  const read = sql<number>(`SELECT id FROM Entry WHERE ${IN_SPAN} AND alternates IS NOT NULL`).pluck();
  const ids: number[][] = [];
  for await (const span of openSpans(siteId)) ids.push(read.all({ siteId, ...span }));
  return ids.flat();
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
  const naming = gone.size > 0 ? await entriesWithAlternates(version.siteId) : [];
  for await (const ids of slices([...new Set([...withMedia, ...naming])])) {
    await write(() => {
      const open = entriesById(ids).filter(({ toVersion }) => toVersion === null);
      const pages = open.map((before) => {
        const news = newsUntil(before) > draft.now ? before.news : null;
        return { entry: { ...trimmed(version, before, gone), news }, before };
      });
      placePages(draft, pages);
    });
  }
}
