import { getSite, type Site } from "../sites/site";
import { type DeliveryRecord, findDelivery, saveDeliveryRecord } from "../store/deliver/deliveries";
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
  problem: null,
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

export function updateDelivery(siteId: number, change: (current: Delivery) => Partial<Delivery>): Promise<void> {
  return saveDeliveryRecord(siteId, (stored) => {
    const current = deliveryOf(getSite(siteId), stored);
    return { ...current, ...change(current) };
  });
}

/** Stores the outcome of work on `started`, unless an editor has chosen another method meanwhile. */
export function recordOutcome(started: Delivery, change: (current: Delivery) => Partial<Delivery>): Promise<void> {
  const method = JSON.stringify(started.method);
  return updateDelivery(started.siteId, (current) =>
    JSON.stringify(current.method) === method ? change(current) : {},
  );
}

/** For when the files' public address changes: what was seen at the old one says nothing of the new. */
export function forgetVerification(siteId: number): Promise<void> {
  return updateDelivery(siteId, () => ({ verification: null, verifiedVersion: null }));
}
