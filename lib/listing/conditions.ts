import * as z from "zod";
import { plural } from "../base/words";
import { AVAILABILITIES, type Availability } from "../extract/types";
import { matchesPieces } from "../urls/patterns";
import { decodeValue, parsePath } from "../urls/query";

const text = z.string().trim().max(200).optional();
const WHOLE_NUMBER = "Give a whole number, from 0 to 1,000,000.";
const count = z.int(WHOLE_NUMBER).min(0, WHOLE_NUMBER).max(1_000_000, WHOLE_NUMBER).optional();

/** What a rule can test besides its pattern. All that are given must hold. */
export const ruleConditions = z.strictObject({
  parameter: text.describe("A name, or name=value. In both, * is any run of characters."),
  language: text.describe("Codes with commas between them. fr covers fr-CA."),
  schemaType: text.describe("schema.org types with commas between them."),
  availability: z.enum(AVAILABILITIES).optional(),
  minDepth: count.describe("In clicks from the home page."),
  maxDepth: count,
  minWords: count.describe("In the main content."),
  maxWords: count,
});
export type RuleConditions = z.output<typeof ruleConditions>;

export const AVAILABILITY_LABELS: Record<Availability, string> = {
  "in-stock": "In stock",
  "pre-order": "On pre-order or back order",
  "out-of-stock": "Out of stock",
  discontinued: "Discontinued",
};

/** What conditions are tested against. Null is not known, and meets no condition. */
export interface RuleFacts {
  depth: number | null;
  language: string | null;
  /** With a space between them. */
  schemaTypes: string | null;
  availability: string | null;
  wordCount: number | null;
}

export function hasConditions(conditions: RuleConditions = {}): boolean {
  return Object.values(conditions).some((value) => value !== undefined);
}

/** Whether they test what only fetching the page can tell. */
export function testsContent({ language, schemaType, availability, minWords, maxWords }: RuleConditions = {}): boolean {
  return hasConditions({ language, schemaType, availability, minWords, maxWords });
}

export function testsDepth({ minDepth, maxDepth }: RuleConditions = {}): boolean {
  return hasConditions({ minDepth, maxDepth });
}

export function itemsOf(list: string): string[] {
  return list.split(/[\s,]+/).filter(Boolean);
}

function parameterTest(wanted: string): (path: string) => boolean {
  const [name = "", ...rest] = wanted.split("=");
  const [names, values] = [name.split("*"), (rest.length > 0 ? rest.join("=") : "*").split("*")];
  return (path) =>
    parsePath(path).parameters.some(({ name, value, text }) =>
      // `?print` has a name and no value.
      name === ""
        ? matchesPieces(names, decodeValue(text)) && matchesPieces(values, "")
        : matchesPieces(names, name) && matchesPieces(values, decodeValue(value)),
    );
}

function isWithin(value: number | null, least: number | undefined, most: number | undefined): boolean {
  if (least === undefined && most === undefined) return true;
  return value !== null && value >= (least ?? 0) && value <= (most ?? value);
}

/** `factsOf` is asked only when the URL alone does not decide. */
export function compileConditions(
  conditions: RuleConditions,
  factsOf: (path: string) => RuleFacts | undefined,
): (path: string) => boolean {
  const { parameter, language, schemaType, availability, minDepth, maxDepth, minWords, maxWords } = conditions;
  const hasParameter = parameter === undefined ? () => true : parameterTest(parameter);
  if (!testsContent(conditions) && !testsDepth(conditions)) return hasParameter;
  const asPrefix = (tag: string): string => `${tag.toLowerCase().replaceAll("_", "-")}-`;
  const languages = language === undefined ? undefined : itemsOf(language).map(asPrefix);
  const types = schemaType === undefined ? undefined : itemsOf(schemaType.toLowerCase());
  return (path) => {
    const facts = hasParameter(path) ? factsOf(path) : undefined;
    return (
      facts !== undefined &&
      (!languages || languages.some((prefix) => asPrefix(facts.language ?? "").startsWith(prefix))) &&
      (!types || itemsOf(facts.schemaTypes?.toLowerCase() ?? "").some((type) => types.includes(type))) &&
      (availability === undefined || facts.availability === availability) &&
      isWithin(facts.depth, minDepth, maxDepth) &&
      isWithin(facts.wordCount, minWords, maxWords)
    );
  };
}

function describeRange(least: number | undefined, most: number | undefined, unit: string): string | undefined {
  if (most === undefined) return least === undefined ? undefined : `at least ${plural(least, unit)}`;
  if (least === undefined) return `at most ${plural(most, unit)}`;
  return least === most ? plural(most, unit) : `${least} to ${plural(most, unit)}`;
}

/** Such as "language fr; at most 50 words". Empty when there are none. */
export function describeConditions(conditions: RuleConditions = {}): string {
  const { parameter, language, schemaType, availability, minDepth, maxDepth, minWords, maxWords } = conditions;
  const depth = describeRange(minDepth, maxDepth, "click");
  return [
    parameter && `parameter ${parameter}`,
    language && `language ${language}`,
    schemaType && `type ${schemaType}`,
    availability && AVAILABILITY_LABELS[availability].toLowerCase(),
    depth && `${depth} from the home page`,
    describeRange(minWords, maxWords, "word"),
  ]
    .filter(Boolean)
    .join("; ");
}

/** A pattern, followed by its conditions if it has any. */
export function withConditions(pattern: string, conditions?: RuleConditions): string {
  return hasConditions(conditions) ? `${pattern} (${describeConditions(conditions)})` : pattern;
}
