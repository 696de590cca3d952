// What every typed name and number is held to, on a screen, in the API and in a settings file.
import * as z from "zod";

/** Control characters, line and paragraph separators, and the marks that reverse the text after them. */
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export const NAME_PROBLEM = "A name cannot hold line breaks or other control characters. Type it again without them.";

export function hasControls(text: string): boolean {
  return text.search(CONTROLS) >= 0;
}

export const typedName = z
  .string()
  .trim()
  .refine((name) => !hasControls(name), { error: NAME_PROBLEM, params: { controls: true } });

/** No site has more URLs than this, so it bounds every count of them. */
export const MOST_URLS = 100_000_000;

/** The `min` and `max` of the control for a number. */
export function boundsOf(schema: z.core.$ZodType): { min?: number; max?: number } {
  if (schema instanceof z.ZodNumber) return { min: schema.minValue ?? undefined, max: schema.maxValue ?? undefined };
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return "innerType" in def ? boundsOf(def.innerType) : {};
}

function repaired(issue: z.core.$ZodIssue, value: unknown): unknown {
  if (typeof value === "number" && issue.code === "too_big") return Math.min(value, Number(issue.maximum));
  if (typeof value === "number" && issue.code === "too_small") return Math.max(value, Number(issue.minimum));
  const isName = typeof value === "string" && issue.code === "custom" && issue.params?.controls;
  return isName ? value.replace(CONTROLS, " ") : value;
}

/**
 * Reads what may have been stored under wider limits than today's: a number becomes the nearest that is allowed, and
 * control characters in a name become spaces.
 */
export function parseStored<Output>(schema: z.ZodType<Output>, stored: unknown): Output {
  const { data, error } = schema.safeParse(stored);
  if (!error) return data;
  type Holder = Record<PropertyKey, unknown>;
  const copy: Holder = { value: structuredClone(stored) };
  for (const issue of error.issues) {
    const path = ["value", ...issue.path];
    const key = path.pop() as PropertyKey;
    const holder = path.reduce<Holder | undefined>((outer, step) => outer?.[step] as Holder | undefined, copy);
    if (holder) holder[key] = repaired(issue, holder[key]);
  }
  return schema.parse(copy.value);
}
