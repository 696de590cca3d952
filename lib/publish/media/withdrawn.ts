import type { PageMedia } from "../../extract/types";
import { videoAddress } from "../../sitemaps/media";
import type { ListedVideo } from "../../sitemaps/urlset";
import type { Entry } from "../../store/publish/entries";
import { mediaAndLinks, withdrawnPages } from "../../store/publish/withdrawn-text";
import { pathStart } from "../../urls/identity";
import { jsonOf, listOf } from "../entries/entries";
import { QUOTED_FOR, runsOf } from "../files/quotes";

export type EntryMedia = Pick<Entry, "pageId" | "images" | "videos">;

/** The same for each size of an uploaded file, on any host: an archive shows `photo-300x200.jpg` for `photo.jpg`. */
function fileKey(url = ""): string {
  return (
    /^([^?]*?)(?:-\d+x\d+|-scaled)?\.(?:jpe?g|png|gif|webp|avif|mp4|webm)(?:\?|$)/i.exec(
      url.slice(pathStart(url)),
    )?.[1] ?? url
  );
}

function fileKeys(json: string | null): string[] {
  const { images = [], videos = [] }: PageMedia = json ? JSON.parse(json) : {};
  return [...images.map(({ url }) => url), ...videos.flatMap((video) => videoAddress(video) ?? [])].map(fileKey);
}

/**
 * Gives the function that takes out of an entry what it shows of withdrawn pages, as an archive does; none if no page
 * is withdrawn. `readAt` is when the entries were taken from the site.
 */
export function withdrawnMediaFilter(
  siteId: number,
  readAt: number,
): (<E extends EntryMedia>(entry: E) => E) | undefined {
  const pages = withdrawnPages(siteId, readAt - QUOTED_FOR);
  if (pages.length === 0) return undefined;
  const owners = new Map<string, number[]>();
  for (const { id, media } of pages) {
    for (const key of fileKeys(media)) owners.set(key, [...(owners.get(key) ?? []), id]);
  }
  let withdrawnRuns: Set<number> | undefined;

  /** A file that two posts share is still public, on a page that shows it without a link to the withdrawn one. */
  function isWithdrawn(pageId: number, url: string | undefined): boolean {
    const ids = owners.get(fileKey(url));
    if (!ids) return false;
    const { media, links } = mediaAndLinks(pageId);
    return !fileKeys(media).includes(fileKey(url)) || ids.some((id) => links.includes(id));
  }

  /** A video with no description has its page's summary, and an archive's summary is its first post. */
  function withoutQuote(video: ListedVideo): ListedVideo {
    withdrawnRuns ??= new Set(
      pages.flatMap(({ description, excerpt }) => [description ?? "", excerpt ?? ""].flatMap(runsOf)),
    );
    const runs = runsOf(video.description);
    const isQuote = runs.filter((run) => withdrawnRuns?.has(run)).length * 2 > runs.length;
    return isQuote ? { ...video, description: video.title } : video;
  }

  return (entry) => {
    const images = listOf<string>(entry.images).filter((url) => !isWithdrawn(entry.pageId, url));
    const videos = listOf<ListedVideo>(entry.videos).filter((video) => !isWithdrawn(entry.pageId, videoAddress(video)));
    return { ...entry, images: jsonOf(images), videos: jsonOf(videos.map(withoutQuote)) };
  };
}
