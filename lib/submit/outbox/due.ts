import { type DeliveryState, deliveryState } from "../../deliver/state";
import { findSite, type Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { blockerFor, usableEngines } from "../engines/blockers";
import type { Engine } from "../engines/lookup";
import { canQueue, isVerified } from "../site-files";
import { nextFile } from "./outbox";

/** Whether the outbox may be worked on now. Even a retry announces no file that is not live at present. */
export function maySend(site: Site, engine: Engine, delivery: DeliveryState): boolean {
  if (engine.retryAt === null || engine.retryAt > Date.now() || blockerFor(site, engine, delivery)) return false;
  return nextFile(engine.id) === undefined || isVerified(site, delivery);
}

/** Whether a retry, or a Submit that had to wait, can go ahead now. It asks nothing of the network. */
export function isDue(site: Site, engine: Engine, delivery: DeliveryState): boolean {
  return (engine.askedBy !== null && canQueue(site, engine, delivery)) || maySend(site, engine, delivery);
}

export function dueSiteIds(): number[] {
  const waiting = sql<number>(
    `SELECT DISTINCT siteId FROM Engine e JOIN Site s ON s.id = e.siteId
     WHERE e.enabled AND NOT s.paused AND (e.retryAt <= ? OR e.askedBy IS NOT NULL)`,
  );
  return waiting
    .pluck()
    .all(Date.now())
    .filter((id) => {
      const site = findSite(id);
      if (!site) return false;
      const delivery = deliveryState(site);
      return usableEngines(site, delivery).some((engine) => isDue(site, engine, delivery));
    });
}
