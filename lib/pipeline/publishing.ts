import type { Actor } from "../activity/record";
import { AppError, isAppError } from "../base/errors";
import { type Publication, previewIsCurrent, previewSite, publishSite } from "../publish/publish";
import { refreshLive } from "../publish/refresh";
import { reloadSite, type Site } from "../sites/site";
import { hasUnpublishedChanges, reasonToWait } from "../status/publishing";
import { markUpToDate, markWaiting } from "../store/schedules";

export async function publishNow(site: Site, options: Parameters<typeof publishSite>[1]): Promise<Publication> {
  const publication = await publishSite(site, options);
  // The old files stay, but exclusions and the ageing of news still apply to them.
  if (publication.outcome === "held") await refreshLive(site, options.actor);
  else await markUpToDate(site.id);
  return publication;
}

/** Undefined if it may not. A restore can get the publishing lock first, so it asks again once it has its turn. */
async function publishUnattended(site: Site, actor: Actor): Promise<Publication | undefined> {
  if (reasonToWait(site)) return undefined;
  const beforeLive = async (): Promise<void> => {
    if (reasonToWait(reloadSite(site)))
      throw new AppError("must-wait", { message: "It awaits an editor.", remedy: "" });
  };
  return publishNow(site, { actor, beforeLive }).catch((error: unknown) => {
    if (isAppError(error, "must-wait")) return undefined;
    throw error;
  });
}

/** Publishes after a crawl, or leaves it to an editor where the site's settings say so. */
export async function publishIfAllowed(site: Site, actor: Actor): Promise<Publication | "waiting" | "nothing-waits"> {
  const publication = await publishUnattended(site, actor);
  if (publication) return publication;
  await refreshLive(site, actor);
  if (!previewIsCurrent(site)) await previewSite(site);
  const waiting = hasUnpublishedChanges(site);
  await (waiting ? markWaiting(site.id) : markUpToDate(site.id));
  return waiting ? "waiting" : "nothing-waits";
}
