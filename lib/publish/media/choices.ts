import * as z from "zod";
import { changesBetween, type Fields } from "../../activity/changes";
import { type Actor, recordActivity } from "../../activity/record";
import { allOrNothing, type UndoResult } from "../../activity/undo-result";
import { AppError } from "../../base/errors";
import { typedName } from "../../base/fields";
import { VIDEO_LIMITS, type VideoDetails } from "../../sitemaps/media";
import type { Site } from "../../sites/site";
import { insertActivity } from "../../store/activity";
import { editedSince, recordEdits, reserveActivityId } from "../../store/edits";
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
  title: typedName.max(VIDEO_LIMITS.title),
  description: z.string().trim().max(VIDEO_LIMITS.description),
});

function pagePath(siteId: number, pageId: number): string {
  const path = findPagePath(siteId, pageId);
  if (path) return path;
  throw new AppError("no-such-page", { message: "That page is no longer known.", remedy: "Reload this screen." });
}

type MediaExclusion = z.infer<typeof mediaExclusion>;

/** Inside `write`. False if it was so already. */
function setExcluded(siteId: number, path: string, key: string, excluded: boolean): boolean {
  const choice = mediaChoiceOf(siteId, path);
  if (choice.excluded.includes(key) === excluded) return false;
  const others = choice.excluded.filter((other) => other !== key);
  saveMediaChoice(siteId, path, { ...choice, excluded: excluded ? [...others, key] : others });
  return true;
}

/** Excludes an image or video from one page's entry, or includes it again. */
export function chooseMediaItem(
  site: Site,
  choice: MediaExclusion,
  actor: Actor,
): Promise<{ notice: string; undoId?: number }> {
  const key = mediaKey(site.scope, choice.url);
  return write(() => {
    const path = pagePath(site.id, choice.pageId);
    const summary = `${choice.excluded ? "Excluded" : "Included"} ${displayPath(key)} on ${displayPath(path)}.`;
    const undo = { ...choice, excluded: !choice.excluded };
    const undoId = setExcluded(site.id, path, key, choice.excluded)
      ? insertActivity({ siteId: site.id, actor, kind: MEDIA_ACTIVITY, summary, undo })
      : undefined;
    recordEdits(site.id, undoId ?? reserveActivityId(), [`media ${key}`], path);
    return { notice: undoId ? summary : "That has been decided already, so nothing was changed.", undoId };
  });
}

export function undoMediaChoice(site: Site, before: MediaExclusion, activityId: number): Promise<UndoResult> {
  const key = mediaKey(site.scope, before.url);
  return write(() => {
    const path = pagePath(site.id, before.pageId);
    const isEdited = editedSince(site.id, activityId, path).has(`media ${key}`);
    return allOrNothing(!isEdited && setExcluded(site.id, path, key, before.excluded), displayPath(key));
  });
}

export function suppliedDetails(site: Site, pageId: number, url: string): VideoDetails {
  return mediaChoiceOf(site.id, pagePath(site.id, pageId)).videos[mediaKey(site.scope, url)] ?? {};
}

function thumbnailAddress(site: Site, typed: string): string {
  const url = /^(https?:\/\/|\/)/i.test(typed) ? resolveUrl(typed, publicRoot(site.scope)) : undefined;
  if (url) return url;
  throw new AppError("bad-address", {
    message: "That is not the URL of an image.",
    remedy: "Give a full URL, such as https://example.com/tour.jpg, or a path that starts with a slash.",
    field: "thumbnailUrl",
  });
}

function loggedFields({ thumbnailUrl, title, description }: VideoDetails): Fields {
  return { Thumbnail: thumbnailUrl, Title: title, Description: description };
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
  const before = loggedFields(suppliedDetails(site, pageId, url));
  const path = await write(() => {
    const path = pagePath(site.id, pageId);
    const choice = mediaChoiceOf(site.id, path);
    const { [key]: _replaced, ...others } = choice.videos;
    const videos = details.length > 0 ? { ...others, [key]: Object.fromEntries(details) } : others;
    saveMediaChoice(site.id, path, { ...choice, videos });
    return path;
  });
  const summary = `Changed the details of a video on ${displayPath(path)}.`;
  const changes = changesBetween(before, loggedFields(typed));
  await recordActivity({ siteId: site.id, actor, kind: "video-details", summary, changes });
}
