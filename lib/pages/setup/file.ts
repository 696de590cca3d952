import * as z from "zod";
import { AppError } from "../../base/errors";
import { LIMITS, MIB } from "../../base/limits";
import { formatBytes, formatCount, shorten } from "../../base/words";
import { decodeDocument } from "../../extract/html/charset";
import { hasConditions, ruleConditions } from "../../listing/conditions";
import { hints } from "../../listing/hints";
import { type NewRule, ruleInput } from "../../listing/rule-fields";
import { isRecord } from "../../settings/changes";
import { siteSettings } from "../../settings/site-settings";
import type { Site } from "../../sites/site";
import { listRules } from "../../store/rules";
import { displayPattern } from "../../urls/patterns";
import { closest } from "../input/closest";
import { splitPortable } from "./portable";
import { keyPaths, strictPatch } from "./strict-patch";

const FORMAT = "mapwright-site-setup";
const KEYS_NAMED = 5;
/** The upload limit, less room for the settings. */
const RULES_BYTES = LIMITS.uploadBytes - 4 * MIB;

// No limit on a pattern's length: escaping can make a stored one longer than any that may be typed.
const fileRule = z.strictObject({
  pattern: z.string().trim().min(1),
  conditions: ruleConditions.optional(),
  action: ruleInput.shape.action,
  ...hints.partial().shape,
});

const setupFile = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(1),
  settings: (strictPatch(siteSettings) as z.ZodType<Record<string, object>>).optional(),
  rules: z.array(fileRule).optional(),
});

/** What a file of settings and rules holds. Whatever it omits is absent here too. */
export type Setup = Omit<z.infer<typeof setupFile>, "format" | "version">;

function fileText(settings: object, rules: NewRule[]): string {
  const written = rules.map(({ id: _, ...rule }) => ({
    ...rule,
    pattern: displayPattern(rule.pattern),
    conditions: hasConditions(rule.conditions) ? rule.conditions : undefined,
  }));
  return `${JSON.stringify({ format: FORMAT, version: 1, settings, rules: written }, null, 2)}\n`;
}

export async function writeSetup(site: Site): Promise<string> {
  return fileText(splitPortable(site.settings).portable, await listRules(site.id));
}

/** Refuses a change after which the site's exported file would be too large to upload again. */
export function assertExportable(before: NewRule[], after: NewRule[]): void {
  const size = (rules: NewRule[]): number => Buffer.byteLength(fileText({}, rules));
  if (size(after) <= RULES_BYTES || size(after) <= size(before)) return;
  throw new AppError("bad-rule", {
    message: `A site's rules can take up ${formatBytes(RULES_BYTES)}, and these ${formatCount(after.length)} would take more.`,
    remedy: "Cover many URLs with one pattern, or exclude single URLs by importing a list of them.",
  });
}

export function badSetupFile(message: string, remedy = "Correct it, or download the file again."): AppError {
  return new AppError("bad-setup-file", { message, remedy, field: "file" });
}

function describeUnknownKey(within: PropertyKey[], key: string): string {
  const parent = within.filter((part) => typeof part === "string").join(".");
  const isSibling = (path: string[]): boolean => path.slice(0, -1).join(".") === parent;
  const known = keyPaths(setupFile).sort((a, b) => Number(isSibling(b)) - Number(isSibling(a)));
  const name = closest(
    key,
    known.map((path) => path.at(-1) ?? ""),
  );
  const meant = known.find((path) => path.at(-1) === name);
  const hint = meant
    ? `Did you mean “${isSibling(meant) ? name : meant.join(".")}”?`
    : `The keys there are ${known.filter(isSibling).map((path) => ` ${path.at(-1)}`)}.`.replace("  ", " ");
  return `The file has an unknown key, “${[...within, shorten(key, 80)].join(".")}”. ${hint}`;
}

/** The error for a file that does not fit its schema. Unknown keys come first, as they explain missing ones. */
export function invalidSetup({ issues }: z.ZodError, within: string[] = []): AppError {
  const unknown = issues.flatMap((issue) =>
    issue.code === "unrecognized_keys" ? issue.keys.map((key) => ({ path: issue.path, key })) : [],
  );
  if (unknown.length > 0) {
    const named = unknown.slice(0, KEYS_NAMED).map(({ path, key }) => describeUnknownKey(path, key));
    if (unknown.length > KEYS_NAMED) named.push(`It has ${formatCount(unknown.length - KEYS_NAMED)} more.`);
    return badSetupFile(named.join(" "), "Nothing was changed. Correct or remove it, and choose the file again.");
  }
  const [issue] = issues;
  return badSetupFile(
    `The file's “${[...within, ...(issue?.path ?? [])].join(".")}” is not valid (${issue?.message}).`,
  );
}

function parseJson(bytes: Buffer): unknown {
  const text = decodeDocument(bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    const line = position && text.slice(0, Number(position)).split("\n").length;
    throw badSetupFile(`This file cannot be read as JSON${line ? `, from line ${line} on` : ""}.`);
  }
}

export function readSetup(bytes: Buffer): Setup {
  const json = parseJson(bytes);
  if (!isRecord(json) || !Object.values(json).includes(FORMAT)) {
    const remedy = "Choose one that Download Settings and Rules made.";
    throw badSetupFile("This is not a file of settings and rules from Mapwright.", remedy);
  }
  if (Number(json.version) > 1)
    throw badSetupFile("This file was made by a newer Mapwright.", "Upgrade this one first.");
  const { data, error } = setupFile.safeParse(json);
  if (error) throw invalidSetup(error);
  return { settings: data.settings, rules: data.rules };
}
