import { videoAddress } from "../../sitemaps/media";
import type { AlternateLink, ListedVideo } from "../../sitemaps/urlset";
import { getSite } from "../../sites/site";
import { slices } from "../../store/publish/bulk";
import { markDirty } from "../../store/publish/dirty-pages";
import { type Entry, entriesById } from "../../store/publish/entries";
import {
  entriesOfExcludedPages,
  entriesWithMedia,
  entriesWithMediaChoice,
  removalReason,
  translatedEntryIds,
  withdrawnEntryIds,
} from "../../store/publish/exclusions";
import { mediaChoiceOf } from "../../store/publish/media-choices";
import type { Version } from "../../store/publish/versions";
import { write } from "../../store/transaction";
import { publicUrl } from "../../urls/scope";
import { type Draft, placePages, removePage } from "../draft";
import { sameData } from "../files/layout";
import { chosenRemovals } from "../guard/chosen";
import { mediaKey } from "../media/rules";
import { withdrawnMediaFilter } from "../media/withdrawn";
import { jsonOf, listOf, newsUntil } from "./entries";

/** Ids of a version's entries whose page, or one of whose images or videos, an editor has excluded or the site withdrawn since. */
export interface Exclusions {
  excluded: number[];
  withMedia: number[];
}

/** Exclusions that would leave no page wait, as they are likely a slip. Withdrawals never do. */
function excludedEntries({ siteId, number, count }: Version): number[] {
  const isChosen = chosenRemovals(getSite(siteId));
  const withdrawn = withdrawnEntryIds(siteId, number);
  const ids = entriesOfExcludedPages(siteId, number)
    .filter(({ path, verdict, isUnchanged }) => isChosen(path, verdict, Boolean(isUnchanged)))
    .map(({ id }) => id);
  const all = [...new Set([...withdrawn, ...ids])];
  return all.length < count ? all : withdrawn;
}

/** The entry without the images and videos that editors have excluded, and without alternates among `gone`. */
function trimmed({ siteId, layout }: Version, entry: Entry, gone: Set<string>): Entry {
  const { excluded } = mediaChoiceOf(siteId, entry.path);
  const kept = (url = ""): boolean => !excluded.includes(mediaKey(layout.shape.scope, url));
  return {
    ...entry,
    alternates: jsonOf(listOf<AlternateLink>(entry.alternates).filter(([, url]) => !gone.has(url))),
    images: jsonOf(listOf<string>(entry.images).filter(kept)),
    videos: jsonOf(listOf<ListedVideo>(entry.videos).filter((video) => kept(videoAddress(video)))),
  };
}

function entriesWithExcludedMedia(version: Version): number[] {
  return entriesWithMediaChoice(version.siteId, version.number)
    .filter((entry) => !sameData(entry, trimmed(version, entry, new Set())))
    .map((entry) => entry.id);
}

async function entriesWithWithdrawnMedia({ siteId, createdAt }: Version): Promise<number[]> {
  const withoutWithdrawn = withdrawnMediaFilter(siteId, createdAt);
  if (!withoutWithdrawn) return [];
  const ids: number[] = [];
  for await (const entries of entriesWithMedia(siteId)) {
    for (const entry of entries) if (!sameData(entry, withoutWithdrawn(entry))) ids.push(entry.id);
  }
  return ids;
}

export async function exclusionsSince(version: Version): Promise<Exclusions> {
  const withMedia = [...entriesWithExcludedMedia(version), ...(await entriesWithWithdrawnMedia(version))];
  return { excluded: excludedEntries(version), withMedia };
}

/** Applies exclusions to a draft whose entries are those of `version`. */
export async function stageExclusions(
  draft: Draft,
  version: Version,
  { excluded, withMedia }: Exclusions,
): Promise<void> {
  const gone = new Set<string>();
  for await (const ids of slices(excluded)) {
    await write(() => {
      for (const entry of entriesById(ids)) {
        removePage(draft, entry, removalReason(entry.pageId));
        // A page that returns before it was judged keeps its verdict, so no trigger would log it.
        markDirty(version.siteId, entry.pageId);
        gone.add(publicUrl(version.layout.shape.scope, entry));
      }
    });
  }
  const withoutWithdrawn = withdrawnMediaFilter(version.siteId, version.createdAt);
  const translated = gone.size > 0 ? await translatedEntryIds(version.siteId) : [];
  for await (const ids of slices([...new Set([...withMedia, ...translated])])) {
    await write(() => {
      const open = entriesById(ids).filter(({ toVersion }) => toVersion === null);
      const pages = open.map((before) => {
        const news = newsUntil(before) > draft.now ? before.news : null;
        const entry = { ...trimmed(version, before, gone), news };
        return { entry: withoutWithdrawn?.(entry) ?? entry, before };
      });
      placePages(draft, pages);
    });
  }
}
