import * as z from "zod";
import { shorten } from "../base/words";
import type { Video } from "../extract/types";
import type { OmissionReason, Selection } from "./omissions";
import type { ListedVideo } from "./urlset";

const MEDIA_PER_PAGE = 1000;
export const VIDEO_LIMITS = { title: 100, description: 2048, seconds: 28_800 };

const videoDetails = z.object({
  thumbnailUrl: z.string().optional(),
  title: z.string().optional(),
  description: z.string().optional(),
});

/** Choice.media. An image or video goes by its key, which leaves out the site's own origin and so survives a move. */
const mediaChoice = z.object({
  excluded: z.array(z.string()).default([]),
  videos: z.record(z.string(), videoDetails).default({}),
});

export type VideoDetails = z.infer<typeof videoDetails>;
export type MediaChoice = z.infer<typeof mediaChoice>;

export function readMediaChoice(json: string | null): MediaChoice {
  return json ? mediaChoice.parse(JSON.parse(json)) : { excluded: [], videos: {} };
}

export interface MediaRules {
  publicAddress(url: string): string;
  /** Of a public address. */
  keyOf(url: string): string;
  /** The robots.txt line that keeps search engines from an address on the site. */
  blockedBy(url: string): string | undefined;
}

export function selectImages(urls: string[], choice: MediaChoice, rules: MediaRules): Selection<string> {
  const listed = new Set<string>();
  const omitted: Selection<string>["omitted"] = [];
  for (const address of new Set(urls)) {
    const url = rules.publicAddress(address);
    const omit = (reason: OmissionReason, detail = ""): unknown =>
      omitted.push({ kind: "images", reason, url, detail });
    const line = rules.blockedBy(address);
    if (line) omit("robots", line);
    else if (choice.excluded.length > 0 && choice.excluded.includes(rules.keyOf(url))) omit("excluded");
    else if (listed.size >= MEDIA_PER_PAGE) omit("too-many");
    else listed.add(url);
  }
  return { listed: [...listed], omitted };
}

/** The address that a video goes by. */
export function videoAddress(video: Pick<Video, "contentUrl" | "playerUrl">): string | undefined {
  return video.contentUrl ?? video.playerUrl;
}

/** An editor's details come first, then the video's own, then the page's. */
export function selectVideos(
  page: { url: string; title: string; summary: string },
  videos: Video[],
  choice: MediaChoice,
  rules: MediaRules,
): Selection<ListedVideo> {
  const listed = new Map<string, ListedVideo>();
  const omitted: Selection<ListedVideo>["omitted"] = [];
  const usable = (address?: string): string | undefined => {
    const url = address && !rules.blockedBy(address) ? rules.publicAddress(address) : undefined;
    return url === page.url ? undefined : url;
  };
  for (const video of videos) {
    const addresses = { contentUrl: usable(video.contentUrl), playerUrl: usable(video.playerUrl) };
    const url = videoAddress(addresses);
    const omit = (reason: OmissionReason, detail = ""): unknown =>
      omitted.push({
        kind: "videos",
        reason,
        url: url ?? rules.publicAddress(videoAddress(video) ?? page.url),
        detail,
      });
    const omitFor = (address: string | undefined, otherwise: OmissionReason): unknown => {
      const line = address && rules.blockedBy(address);
      return line ? omit("robots", line) : omit(otherwise);
    };
    if (!url) {
      omitFor(videoAddress(video), "no-address");
      continue;
    }
    const supplied = choice.videos[rules.keyOf(url)] ?? {};
    const thumbnailUrl = usable(supplied.thumbnailUrl || video.thumbnailUrl);
    const seconds = Math.round(video.seconds ?? 0);
    if (choice.excluded.includes(rules.keyOf(url))) omit("excluded");
    else if (!thumbnailUrl) omitFor(supplied.thumbnailUrl || video.thumbnailUrl, "no-thumbnail");
    else if (listed.size >= MEDIA_PER_PAGE) omit("too-many");
    else if (!listed.has(url)) {
      listed.set(url, {
        thumbnailUrl,
        title: shorten(supplied.title || video.title || page.title, VIDEO_LIMITS.title),
        description: shorten(supplied.description || video.description || page.summary, VIDEO_LIMITS.description),
        ...addresses,
        seconds: seconds >= 1 && seconds <= VIDEO_LIMITS.seconds ? seconds : undefined,
        publishedAt: video.publishedAt,
      });
    }
  }
  return { listed: [...listed.values()], omitted };
}
