import * as z from "zod";
import { isRecord } from "../../settings/changes";
import { reloadSite, type Site } from "../../sites/site";
import { withEditLock } from "../edit-lock";

/** Any of an object's fields, at any depth. A list, or an object that can be null, counts as one value. */
export type Patch<Value> = {
  [Name in keyof Value]?: Value[Name] extends unknown[]
    ? Value[Name]
    : Value[Name] extends object
      ? Patch<Value[Name]>
      : Value[Name];
};

function fieldOf(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) return fieldOf(schema.unwrap());
  if (schema instanceof z.ZodObject) return patchOf(schema);
  const inner = schema instanceof z.ZodNullable && schema.unwrap();
  return inner instanceof z.ZodObject ? inner.strict().nullable() : schema;
}

/** A form's schema with every field optional. Its defaults go, as they would overwrite the fields that are not named. */
export function patchOf<Form extends z.ZodObject>(form: Form): z.ZodType<Patch<z.output<Form>>> {
  const fields = Object.entries(form.shape).map(([name, field]) => [name, z.optional(fieldOf(field))]);
  return z.strictObject(Object.fromEntries(fields)) as z.ZodType as z.ZodType<Patch<z.output<Form>>>;
}

export function patched<Value extends object>(stored: Value, patch: Patch<Value> = {}): Value {
  const named = Object.entries(patch).map(([name, value]) => {
    const old = stored[name as keyof Value];
    return [name, isRecord(old) && isRecord(value) ? patched<object>(old, value) : value];
  });
  return { ...stored, ...Object.fromEntries(named) };
}

/** Runs `work` under the locks of these forms, with the site as it is by then. Always name them in the same order. */
export function withFormLocks<T>(site: Site, [name, ...rest]: string[], work: (site: Site) => Promise<T>): Promise<T> {
  return name === undefined
    ? work(reloadSite(site))
    : withEditLock(name, site.id, () => withFormLocks(site, rest, work));
}
