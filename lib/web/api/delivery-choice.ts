import * as z from "zod";
import type { DeliveryChoice } from "../../deliver/choose";
import { getDelivery } from "../../deliver/delivery";
import type { DeliveryField } from "../../deliver/fields";
import { DELIVERY_KINDS, type DeliveryKind, describeDelivery, hasServer } from "../../deliver/kinds";
import { deliveryMethod, deliverySecret, serverOf } from "../../deliver/method";
import type { Site } from "../../sites/site";
import { parseStrictly } from "./input";
import { secret } from "./schemas";

const KINDS = Object.keys(DELIVERY_KINDS) as DeliveryKind[];

function plainFields(kind: DeliveryKind): [string, DeliveryField][] {
  return Object.entries(describeDelivery({ kind }).fields).filter(([, { type }]) => type !== "secret");
}

function documented([name, { type }]: [string, DeliveryField]): [string, z.ZodType] {
  const value = type === "boolean" ? z.boolean() : type === "port" ? z.int() : z.string();
  const kinds = KINDS.filter((kind) => name in describeDelivery({ kind }).fields);
  return [name, value.optional().describe(`For ${kinds.join(", ")}.`)];
}

/** The fields of every kind. Which of them a kind takes, and what they may hold, is checked once the kind is known. */
export const anyMethod = z
  .strictObject({ kind: z.enum(KINDS) })
  .extend(Object.fromEntries(KINDS.flatMap(plainFields).map(documented))) as z.ZodObject<{
  kind: z.ZodType<DeliveryKind, DeliveryKind>;
}>;

export const deliveryPatch = z.strictObject({
  method: anyMethod.partial().optional().describe("With another kind, no field of the old one is kept."),
  secret: z
    .strictObject({ password: secret.optional(), privateKey: secret.optional() })
    .optional()
    .describe(
      "Replaces both. The password is also an S3 secret key, and a private key's passphrase. A new server needs it again.",
    ),
  allowPrivate: z.boolean().optional().describe("It does not carry over to a new server."),
});

/** What the form would send, had it been opened and these fields changed. */
export function choiceFrom(site: Site, patch: z.output<typeof deliveryPatch>): DeliveryChoice {
  const current = getDelivery(site);
  const kind = patch.method?.kind ?? current.method.kind;
  const anything = z.unknown().optional();
  const known = z.strictObject({
    method: z
      .strictObject(Object.fromEntries([["kind"], ...plainFields(kind)].map(([name]) => [name, anything])))
      .optional(),
    ...(hasServer(describeDelivery({ kind })) && { secret: anything, allowPrivate: anything }),
  });
  parseStrictly(known, patch);
  const { method } = parseStrictly(z.object({ method: deliveryMethod }), {
    method: { ...(kind === current.method.kind && current.method), ...patch.method },
  });
  return {
    method,
    secret: patch.secret && deliverySecret.parse(patch.secret),
    allowPrivate: patch.allowPrivate ?? (current.allowPrivate && serverOf(method) === serverOf(current.method)),
  };
}
