import * as z from "zod";
import { type DeliveryField, FIELD_TYPES, type FieldType } from "./fields";
import { DELIVERY_KINDS, type DeliveryKind, describeDelivery } from "./kinds";

type Kinds = typeof DELIVERY_KINDS;
type Values<Fields> = {
  [Name in keyof Fields as Fields[Name] extends { type: FieldType } ? Name : never]: Fields[Name] extends {
    type: infer Type extends FieldType;
  }
    ? z.output<(typeof FIELD_TYPES)[Type]>
    : never;
};

/** A kind of delivery with the values of its fields, secrets apart. */
export type MethodOf<Kind extends DeliveryKind> = { [One in Kind]: { kind: One } & Values<Kinds[One]["fields"]> }[Kind];
export type Method = MethodOf<DeliveryKind>;

export type UploadKind = {
  [Kind in DeliveryKind]: Kinds[Kind]["abilities"]["uploads"] extends true ? Kind : never;
}[DeliveryKind];
export type UploadMethod = MethodOf<UploadKind>;

function schemaOf(kind: string, fields: Record<string, DeliveryField>): z.ZodObject {
  const shape: Record<string, z.ZodType> = { kind: z.literal(kind) };
  for (const [name, { type, default: usual }] of Object.entries(fields)) {
    if (type === "secret") continue;
    const orUsual = (typed: unknown): unknown => (typed === "" ? usual : (typed ?? usual));
    shape[name] = usual === undefined ? FIELD_TYPES[type] : z.preprocess(orUsual, FIELD_TYPES[type]);
  }
  return z.object(shape);
}

const schemas = Object.entries(DELIVERY_KINDS).map(([kind, { fields }]) => schemaOf(kind, fields));

// `Method` is worked out from the same descriptions, which the compiler cannot see through a loop.
export const deliveryMethod = z.discriminatedUnion("kind", schemas as [z.ZodObject]) as unknown as z.ZodType<Method>;

/** `password` is also an S3 secret key, and the passphrase of `privateKey`. */
export const deliverySecret = z.object({ password: z.string().default(""), privateKey: z.string().trim().default("") });
export type Secret = z.infer<typeof deliverySecret>;

export function isUpload(method: Method): method is UploadMethod {
  return describeDelivery(method).abilities.uploads;
}

/** Mapwright sends the files somewhere, so the delivery is a step that can fail. */
export function isSent(method: Method): boolean {
  return isUpload(method) || method.kind === "wordpress";
}

/** The address of the sitemap that the site makes itself, if it keeps one. */
export function ownSitemapUrl(method: Method): string | undefined {
  return "url" in method ? method.url : undefined;
}

/** Equal for two methods that reach the same host and port in the same way. Undefined if there is no server. */
export function serverOf(method: Method): string | undefined {
  const { fields } = describeDelivery(method);
  const parts = Object.entries(method)
    .filter(([name]) => fields[name]?.identifiesServer)
    .map(([, value]) => URL.parse(String(value))?.origin ?? value);
  return parts.length > 0 ? [method.kind, ...parts].join(" ") : undefined;
}
