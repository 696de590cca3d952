import { unseal } from "../../settings/secrets";
import { type Delivery, recordOutcome } from "../delivery";
import { deliverySecret, type UploadMethod } from "../method";
import { adapterFor, placeOf } from "./adapters";
import type { Target, TargetOptions } from "./target";

export function openTarget(delivery: Delivery, method: UploadMethod, options: TargetOptions): Promise<Target> {
  return adapterFor(method).open(method, {
    ...options,
    place: placeOf(method),
    secret: deliverySecret.parse(delivery.secret ? unseal(delivery.secret) : {}),
    allowPrivate: delivery.allowPrivate,
    hostKey: delivery.hostKey,
    pinHostKey: (hostKey) => recordOutcome(delivery, () => ({ hostKey })),
  });
}
