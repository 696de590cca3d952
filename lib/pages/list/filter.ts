import * as z from "zod";
import { VERDICTS, type Verdict } from "../../listing/reasons";
import { displayPath, normalizePath } from "../../urls/identity";

const STATUSES = ["listed", "excluded", "waiting", "left-out", "error"] as const;
export const ALL_VERDICTS = Object.keys(VERDICTS) as Verdict[];

export const urlFilter = z.object({
  status: z.enum(STATUSES).optional(),
  reason: z.enum(ALL_VERDICTS).optional(),
  /** Looked for in paths and titles. */
  s: z.string().optional(),
  folder: z.string().optional(),
});
export type UrlFilter = z.infer<typeof urlFilter>;

export const listQuery = urlFilter.extend({
  sort: z.enum(["path", "title", "date"]).default("path"),
  order: z.enum(["asc", "desc"]).default("asc"),
  page: z.int().min(1).default(1),
  /** Count and sort every match of a broad search, however long that takes. */
  thorough: z.boolean().optional(),
});
export type ListQuery = z.infer<typeof listQuery>;

/** A piece of a WHERE clause on Page, with the values of its placeholders. */
export interface Condition {
  text: string;
  values: (string | number)[];
}

export function allOf(...conditions: (Condition | undefined)[]): Condition {
  const present = conditions.filter((condition) => condition !== undefined);
  return {
    text: present.map(({ text }) => text).join(" AND ") || "1",
    values: present.flatMap(({ values }) => values),
  };
}

/** The verdicts that a filter lets through, or nothing when it lets all through. */
export function verdictsOf({ status, reason }: UrlFilter): Verdict[] | undefined {
  if (!status && !reason) return undefined;
  return ALL_VERDICTS.filter((code) => (!status || VERDICTS[code].group === status) && (!reason || code === reason));
}

export function withVerdict(verdicts: Verdict[] | undefined): Condition | undefined {
  return verdicts && { text: `verdict IN (${verdicts.map(() => "?").join()})`, values: verdicts };
}

/** A folder as typed, as a stored path with both its slashes. */
export function folderPath(folder = ""): string {
  return normalizePath(folder.replace(/^\/?/, "/").replace(/\/?$/, "/"));
}

export function startingWith(prefix: string): Condition {
  // Stored paths are printable ASCII, so nothing that starts with the prefix sorts after this.
  return { text: "path >= ? AND path < ?", values: [prefix, `${prefix}\x7f`] };
}

export function inFolder({ folder }: UrlFilter): Condition | undefined {
  return folderPath(folder) === "/" ? undefined : startingWith(folderPath(folder));
}

/** What to search for, decoded. Of a pasted address, only the path counts. */
export function searchText({ s = "" }: UrlFilter): string {
  const typed = s.slice(0, 2500).replace(/\p{Cc}/gu, " ");
  return displayPath(normalizePath(typed.trim().replace(/^https?:\/\/[^/]*([^#]*).*/i, "$1")).replace(/%25/g, "%"));
}

function likePattern(text: string): string {
  return `%${text.replace(/[\\%_]/g, "\\$&")}%`;
}

/** LIKE ignores the case of ASCII letters only, so other alphabets need a class for each letter. */
function caselessGlob(text: string): string {
  const classes = [...text].map((character) => {
    const cases = new Set([character, character.toLowerCase(), character.toUpperCase()]);
    const single = [...cases].filter((form) => [...form].length === 1);
    return single.length > 1 || /[*?[]/.test(character) ? `[${single.join("")}]` : character;
  });
  return `*${classes.join("")}*`;
}

function containing(text: string): Condition | undefined {
  if (text === "") return undefined;
  const like = "LIKE ? ESCAPE '\\'";
  const lower = text.toLowerCase();
  if (/^\p{ASCII}*$/u.test(text) || lower === text.toUpperCase()) {
    return { text: `(path ${like} OR title ${like})`, values: [normalizePath(text), text].map(likePattern) };
  }
  // An escaped letter has no case, so the ways in which addresses are capitalised are tried one by one.
  const capitalised = [/\p{L}/u, /(?<!\p{L})\p{L}/gu].map((start) => lower.replace(start, (c) => c.toUpperCase()));
  const spellings = [text, lower, text.toUpperCase(), ...capitalised];
  return {
    text: `(${spellings.map(() => `path ${like} OR `).join("")}title GLOB ?)`,
    values: [...spellings.map((spelling) => likePattern(normalizePath(spelling))), caselessGlob(text)],
  };
}

export function matching(filter: UrlFilter): Condition {
  return allOf(withVerdict(verdictsOf(filter)), inFolder(filter), containing(searchText(filter)));
}
