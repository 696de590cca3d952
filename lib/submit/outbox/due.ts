import { type DeliveryState, deliveryState } from "../../deliver/state";
import { findSite, type Site } from "../../sites/site";
import { siteIdsWithWaitingEngines } from "../../store/submit/engines";
import { hasQueuedPages, nextQueuedFile } from "../../store/submit/outbox";
import { blockerFor, usableEngines } from "../engines/blockers";
import type { Engine } from "../engines/lookup";
import { canQueue, isVerified } from "../site-files";

/** Whether the outbox may be worked on now. Even a retry announces no file that is not live at present. */
export function maySend(site: Site, engine: Engine, delivery: DeliveryState): boolean {
  if (engine.retryAt === null || engine.retryAt > Date.now()) return false;
  const blocker = blockerFor(site, engine, delivery);
  if (blocker) return blocker.kind === "files-elsewhere" && hasQueuedPages(engine.id);
  return nextQueuedFile(engine.id) === undefined || isVerified(site, delivery);
}

/** Whether a retry, or a Submit that had to wait, can go ahead now. It asks nothing of the network. */
export function isDue(site: Site, engine: Engine, delivery: DeliveryState): boolean {
  return (engine.requestedBy !== null && canQueue(site, engine, delivery)) || maySend(site, engine, delivery);
}

export function dueSiteIds(): number[] {
  return siteIdsWithWaitingEngines(Date.now()).filter((id) => {
    const site = findSite(id);
    if (!site) return false;
    const delivery = deliveryState(site);
    return usableEngines(site, delivery).some((engine) => isDue(site, engine, delivery));
  });
}
