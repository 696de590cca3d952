import type { Site } from "../sites/site";
import { statusOf } from "../store/statuses";
import { getDelivery } from "./delivery";
import { isSent, isUpload, type Method } from "./method";
import { placeOf } from "./targets/adapters";

/** A site's delivery without its secret, for screens. */
export interface DeliverySetup {
  method: Method;
  /** The folder that uploads go to. */
  place: string | null;
  /** Mapwright sends the files, and so can be asked to again. */
  isSent: boolean;
  allowPrivate: boolean;
  hasSecret: boolean;
  hostKey: string | null;
  deliveredVersion: number | null;
  deliveredAt: number | null;
  /** Somebody else's files that stop the delivery until an administrator agrees to replace them. */
  inTheWay: string[];
}

export function deliverySetup(site: Site): DeliverySetup {
  const { method, allowPrivate, secret, hostKey, deliveredVersion, deliveredAt, conflicts } = getDelivery(site);
  const { problem } = statusOf({ siteId: site.id, subject: "delivery" });
  return {
    method,
    place: isUpload(method) ? placeOf(method) : null,
    isSent: isSent(method),
    allowPrivate,
    hasSecret: secret !== null,
    hostKey,
    deliveredVersion,
    deliveredAt,
    inTheWay:
      problem?.cause === "foreign-file" ? conflicts.filter(({ agreed }) => !agreed).map(({ name }) => name) : [],
  };
}
