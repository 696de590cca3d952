import * as z from "zod";
import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import { type MediaChoice, VIDEO_LIMITS, type VideoDetails } from "../../sitemaps/media";
import type { Site } from "../../sites/site";
import { findPagePath, mediaChoiceOf, saveMediaChoice } from "../../store/publish/media-choices";
import { write } from "../../store/transaction";
import { displayPath, resolveUrl } from "../../urls/identity";
import { publicRoot } from "../../urls/scope";
import { mediaKey } from "./rules";

export const MEDIA_ACTIVITY = "media-choice";

/** An image or video, by its page and its public address. */
const mediaItem = z.object({ pageId: z.int(), url: z.string().min(1) });

export const mediaExclusion = mediaItem.extend({ excluded: z.boolean() });
export const suppliedVideo = mediaItem.extend({
  thumbnailUrl: z.string().trim(),
  title: z.string().trim().max(VIDEO_LIMITS.title),
  description: z.string().trim().max(VIDEO_LIMITS.description),
});

function pagePath(siteId: number, pageId: number): string {
  const path = findPagePath(siteId, pageId);
  if (path) return path;
  throw new AppError("no-such-page", { message: "That page is no longer known.", remedy: "Reload this screen." });
}

/** Gives the page's path. */
function changeChoice(site: Site, pageId: number, change: (choice: MediaChoice) => MediaChoice): Promise<string> {
  return write(() => {
    const path = pagePath(site.id, pageId);
    saveMediaChoice(site.id, path, change(mediaChoiceOf(site.id, path)));
    return path;
  });
}

export function setExcluded(site: Site, { pageId, url, excluded }: z.infer<typeof mediaExclusion>): Promise<string> {
  const key = mediaKey(site.scope, url);
  return changeChoice(site, pageId, (choice) => ({
    ...choice,
    excluded: [...choice.excluded.filter((other) => other !== key), ...(excluded ? [key] : [])],
  }));
}

/** Excludes an image or video from one page's entry, or includes it again. */
export async function chooseMediaItem(
  site: Site,
  choice: z.infer<typeof mediaExclusion>,
  actor: Actor,
): Promise<{ notice: string; undoId: number }> {
  const path = await setExcluded(site, choice);
  const name = displayPath(mediaKey(site.scope, choice.url));
  const summary = `${choice.excluded ? "Excluded" : "Included"} ${name} on ${displayPath(path)}.`;
  const undo = { ...choice, excluded: !choice.excluded };
  return {
    notice: summary,
    undoId: await recordActivity({ siteId: site.id, actor, kind: MEDIA_ACTIVITY, summary, undo }),
  };
}

export function suppliedDetails(site: Site, path: string, url: string): VideoDetails {
  return mediaChoiceOf(site.id, path).videos[mediaKey(site.scope, url)] ?? {};
}

function thumbnailAddress(site: Site, typed: string): string {
  const url = /^(https?:\/\/|\/)/i.test(typed) ? resolveUrl(typed, publicRoot(site.scope)) : undefined;
  if (url) return url;
  throw new AppError("bad-address", {
    message: "That is not the address of an image.",
    remedy: "Give a full address, such as https://example.com/tour.jpg, or a path that starts with a slash.",
    field: "thumbnailUrl",
  });
}

/** A field left empty goes back to what the page says. */
export async function supplyVideoDetails(
  site: Site,
  input: z.infer<typeof suppliedVideo>,
  actor: Actor,
): Promise<void> {
  const { pageId, url, title, description } = input;
  const typed = { thumbnailUrl: input.thumbnailUrl && thumbnailAddress(site, input.thumbnailUrl), title, description };
  const details = Object.entries(typed).filter(([, value]) => value);
  const key = mediaKey(site.scope, url);
  const path = await changeChoice(site, pageId, (choice) => {
    const { [key]: _replaced, ...others } = choice.videos;
    return { ...choice, videos: details.length > 0 ? { ...others, [key]: Object.fromEntries(details) } : others };
  });
  const summary = `Changed the details of a video on ${displayPath(path)}.`;
  await recordActivity({ siteId: site.id, actor, kind: "video-details", summary });
}
