import { createHmac } from "node:crypto";
import { HOUR } from "../../base/clock";

export const SIGNATURE_HEADER = "x-mapwright-signature";
export const CLOCK_TOLERANCE = HOUR;

/**
 * `purpose` is "to-plugin", "to-mapwright", or for an answer its request's signature. So no signature passes in the
 * other direction, or for the answer to another message.
 */
export function sign(secret: string, purpose: string, body: Buffer | string): string {
  return createHmac("sha256", secret).update(`${purpose}\n`).update(body).digest("hex");
}
