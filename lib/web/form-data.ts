import type * as z from "zod";

type Schema = z.core.$ZodType;
type Value = FormDataEntryValue;
type Entries = Map<string, Value[]>;

/** A textarea whose name ends in this holds a list, one item a line. */
export const LINES_SUFFIX = "[lines]";

function definitionOf(schema: Schema): z.core.$ZodTypes["_zod"]["def"] {
  return (schema as z.core.$ZodTypes)._zod.def;
}

/** The schema that takes the input, under any defaults and transforms, and whether null or nothing will do. */
function unwrap(schema: Schema): { inner: Schema; nullable: boolean; optional: boolean } {
  const definition = definitionOf(schema);
  if (definition.type === "pipe") return unwrap(definition.in);
  if (!("innerType" in definition)) return { inner: schema, nullable: false, optional: false };
  const found = unwrap(definition.innerType);
  return definition.type === "nullable" ? { ...found, nullable: true } : { ...found, optional: true };
}

function convert(schema: Schema, value: Value): unknown {
  if (typeof value !== "string") return value.name === "" && value.size === 0 ? undefined : value;
  const { inner, nullable } = unwrap(schema);
  const { type } = definitionOf(inner);
  if (type === "boolean") return !["", "false", "0", "off"].includes(value);
  if (value.trim() === "" && nullable) return null;
  if (type === "number") return value.trim() === "" ? undefined : Number(value);
  if (type === "enum" && value === "" && !inner._zod.values?.has("")) return undefined;
  return value.replaceAll("\r\n", "\n");
}

function readObject(shape: z.core.$ZodShape, prefix: string, entries: Entries): Record<string, unknown> {
  const pairs = Object.entries(shape).map(([key, field]) => [key, read(field, prefix + key, entries)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

function read(schema: Schema, name: string, entries: Entries): unknown {
  const { inner, optional } = unwrap(schema);
  const definition = definitionOf(inner);
  const values = entries.get(name);
  const prefix = name && `${name}.`;
  if (definition.type === "object") {
    const mentioned = [...entries.keys()].some((key) => key.startsWith(prefix));
    return mentioned || !optional || !name ? readObject(definition.shape, prefix, entries) : undefined;
  }
  if (definition.type === "union" && "discriminator" in definition) {
    const key = String(definition.discriminator);
    const chosen = definition.options
      .map((option) => [option, read(option, name, entries) as Record<string, unknown> | undefined] as const)
      .find(([option, value]) => option._zod.propValues?.[key]?.has(value?.[key] as string));
    return chosen?.[1] ?? {};
  }
  if (definition.type === "array") {
    if (!values) return optional ? undefined : [];
    return values.filter((value) => value !== "").map((value) => convert(definition.element, value));
  }
  const last = values?.at(-1);
  if (last !== undefined) return convert(schema, last);
  // A browser says nothing of a box that is not ticked.
  return definition.type === "boolean" && !optional ? false : undefined;
}

/** Turns a form's or query's text into the numbers, booleans, lists and nested objects (`a.b`) that a schema wants. */
export function readFields(schema: Schema, fields: Iterable<[string, Value]>): Record<string, unknown> {
  const entries: Entries = new Map();
  for (const [name, value] of fields) {
    if (name.endsWith(LINES_SUFFIX) && typeof value === "string") {
      entries.set(
        name.slice(0, -LINES_SUFFIX.length),
        value.split(/[\r\n]+/).map((line) => line.trim()),
      );
    } else if (!entries.get(name)?.push(value)) {
      entries.set(name, [value]);
    }
  }
  return (read(schema, "", entries) ?? {}) as Record<string, unknown>;
}

/** Parses an address's parameters. One that makes no sense is dropped, so that an old link still opens. */
export function parseQuery<S extends z.ZodType>(schema: S, query: URLSearchParams): z.ZodSafeParseResult<z.output<S>> {
  const fields = readFields(schema, query);
  for (const { path } of schema.safeParse(fields).error?.issues ?? []) delete fields[String(path[0])];
  return schema.safeParse(fields);
}
