import { findSite, getSite, type Site } from "../sites/site";
import { type DeliveryRecord, findDeliveries, findDelivery, saveDeliveryRecord } from "../store/deliver/deliveries";
import { recordInconclusive } from "../store/statuses";
import { write } from "../store/transaction";
import { deliveryMethod, type Method } from "./method";

/** It holds a sealed secret, so it never goes to a browser whole. */
export interface Delivery extends DeliveryRecord {
  method: Method;
}

/** The state of a delivery to a place where nothing has been written or seen. */
export const UNTRIED = {
  conflicts: [],
  deliveredVersion: null,
  deliveredAt: null,
  verification: null,
  verifiedVersion: null,
} satisfies Partial<Delivery>;

function deliveryOf(site: Site, stored: DeliveryRecord | undefined): Delivery {
  if (stored) return { ...stored, method: deliveryMethod.parse(stored.method) };
  // A site that the command line added has its files addressed on its own host.
  const method: Method = { kind: "served", onSiteHost: site.settings.files.baseUrl === "" };
  return { ...UNTRIED, siteId: site.id, method, secret: null, allowPrivate: false, hostKey: null };
}

export function getDelivery(site: Site): Delivery {
  return deliveryOf(site, findDelivery(site.id));
}

/** Reads the deliveries of many sites in one query. The result gives each site's. */
export function deliveriesOfSites(sites: Site[]): (site: Site) => Delivery {
  const stored = new Map(findDeliveries(sites.map(({ id }) => id)).map((record) => [record.siteId, record]));
  return (site) => deliveryOf(site, stored.get(site.id));
}

export function updateDelivery(siteId: number, change: (current: Delivery) => Partial<Delivery>): Promise<void> {
  return saveDeliveryRecord(siteId, (stored) => {
    const current = deliveryOf(getSite(siteId), stored);
    return { ...current, ...change(current) };
  });
}

/** False once an editor has chosen another method, of which work on `started` shows nothing. */
export function isStillChosen(started: Delivery): boolean {
  const site = findSite(started.siteId);
  return site !== undefined && JSON.stringify(getDelivery(site).method) === JSON.stringify(started.method);
}

/** Stores the outcome of work on `started`, unless an editor has chosen another method meanwhile. */
export function recordOutcome(started: Delivery, change: (current: Delivery) => Partial<Delivery>): Promise<void> {
  const method = JSON.stringify(started.method);
  return updateDelivery(started.siteId, (current) =>
    JSON.stringify(current.method) === method ? change(current) : {},
  );
}

/** For when the files' public address changes: what was seen at the old one says nothing of the new. */
export async function forgetVerification(siteId: number): Promise<void> {
  await write(() => recordInconclusive({ siteId, subject: "live" }));
  await updateDelivery(siteId, () => ({ verification: null, verifiedVersion: null }));
}
