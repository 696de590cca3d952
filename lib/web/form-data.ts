import { parseSubmission } from "@conform-to/dom/future";
import { coerceStructure, configureCoercion } from "@conform-to/zod/v4/future";
import * as z from "zod";

type Schema = z.core.$ZodType;

/** The schema that takes the input, under any defaults and transforms. */
function inputOf(schema: Schema): Schema {
  if (schema instanceof z.ZodPipe) return inputOf(schema.in);
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return "innerType" in def ? inputOf(def.innerType) : schema;
}

const isBlank = (value: unknown): boolean => typeof value === "string" && value.trim() === "";
const convert = (schema: Schema, value: unknown): unknown =>
  coerceStructure(schema as z.ZodType).safeParse(value).data ?? value;

/** A textarea gives one item a line. Tick boxes give one value each, after a blank one that says they are there. */
function listItems(value: unknown): unknown {
  const items = typeof value === "string" ? value.split(/[\r\n]+/).map((line) => line.trim()) : value;
  return Array.isArray(items) ? items.filter((item) => item !== "") : items;
}

/**
 * Conform takes a blank field for a missing one, which would bring its default back. On a settings form a blank
 * means "none": empty text, an empty list, or null. Where a number cannot be none, a blank is refused.
 */
function customize(schema: Schema): ((value: unknown) => unknown) | null {
  const input = inputOf(schema);
  if (input instanceof z.ZodArray)
    return (value) => (value === undefined && input !== schema ? value : convert(input, listItems(value)));
  // CheckboxField sends "false", and then "true" if it is ticked.
  if (schema instanceof z.ZodBoolean)
    return (value) => ![undefined, "", "false", "0", "off"].includes([value].flat().at(-1)?.toString());
  const nullable =
    schema instanceof z.ZodNullable || (schema instanceof z.ZodDefault && schema.unwrap() instanceof z.ZodNullable);
  if (nullable) return (value) => (isBlank(value) ? null : convert(input, value));
  // A number that is only optional may be left empty, as nothing then takes its place.
  if (input instanceof z.ZodNumber && schema instanceof z.ZodDefault)
    return (value) => (isBlank(value) ? Number.NaN : convert(input, value));
  if (input._zod.def.type === "string")
    return (value) => (typeof value === "string" ? value.replaceAll("\r\n", "\n") : value);
  return null;
}

/** Makes a schema that takes a form's or an address's text for its numbers, booleans and lists. */
export const { coerceFormValue } = configureCoercion({
  stripEmptyString: (text) => (isBlank(text) ? undefined : text),
  customize,
});

/** A form's fields by name, with `a.b` nested. */
export function formFields(form: FormData): Record<string, unknown> {
  // A file field that was left empty arrives as a file of no bytes, with a name that the transport made up.
  const filled = new FormData();
  for (const [name, value] of form) if (typeof value === "string" || value.size > 0) filled.append(name, value);
  // No form has indexed fields, and `a[999999999]` would make a list that long.
  return parseSubmission(filled, { skipEntry: (name) => name.includes("[") }).payload;
}

/** Parses an address's parameters. One that makes no sense is dropped, so that an old link still opens. */
export function parseQuery<S extends z.ZodType>(schema: S, query: URLSearchParams): z.ZodSafeParseResult<z.output<S>> {
  const fields: Record<string, unknown> = Object.fromEntries(query);
  const coercing = coerceFormValue(schema);
  for (const { path } of coercing.safeParse(fields).error?.issues ?? []) delete fields[String(path[0])];
  return coercing.safeParse(fields);
}
