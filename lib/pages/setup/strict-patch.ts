import * as z from "zod";
import { isRecord } from "../../settings/changes";

/** A schema for changes to what `schema` describes: at every depth a key may be omitted, and none may be unknown. */
export function strictPatch(schema: z.core.$ZodType): z.ZodType {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) return strictPatch(schema.unwrap());
  if (schema instanceof z.ZodNullable) return strictPatch(schema.unwrap()).nullable();
  if (schema instanceof z.ZodArray) return z.array(strictPatch(schema.element));
  if (!(schema instanceof z.ZodObject)) return schema as z.ZodType;
  const fields = Object.entries(schema.shape).map(([key, field]) => [key, strictPatch(field).optional()]);
  return z.strictObject(Object.fromEntries(fields));
}

/** The path of each key that a schema knows, with a list's items at the path of the list. */
export function keyPaths(schema: z.core.$ZodType): string[][] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodArray) {
    return keyPaths(schema.unwrap());
  }
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries(schema.shape).flatMap(([key, field]) => [[key], ...keyPaths(field).map((to) => [key, ...to])]);
}

/**
 * `value` with a patch applied. A list is replaced, but each new item is merged into the old one of the same `name`.
 */
export function applyPatch(value: unknown, patch: unknown): unknown {
  if (Array.isArray(value) && Array.isArray(patch)) {
    const named = new Map(value.filter(isRecord).map((item) => [item.name, item]));
    return patch.map((item) => (isRecord(item) ? applyPatch(named.get(item.name), item) : item));
  }
  if (!isRecord(value) || !isRecord(patch)) return patch;
  const patched = Object.entries(patch).map(([key, inner]) => [key, applyPatch(value[key], inner)]);
  return { ...value, ...Object.fromEntries(patched) };
}
