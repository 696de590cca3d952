import type { Verdict } from "../../../listing/reasons";
import { normalizePath } from "../../../urls/identity";
import { type CoverageFilter, coverageTests } from "./coverage-tests";

/** Which of a site's pages to find. A part that is absent lets every page through. */
export interface PageFilter extends CoverageFilter {
  verdicts?: Verdict[];
  /** A stored path with both its slashes, other than the root. */
  folder?: string;
  /** Decoded text to find in paths and titles. */
  text?: string;
}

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

export function withVerdict(verdicts: Verdict[] | undefined): Condition | undefined {
  return verdicts && { text: `verdict IN (${verdicts.map(() => "?").join()})`, values: verdicts };
}

export function startingWith(prefix: string): Condition {
  // Stored paths are printable ASCII, so nothing that starts with the prefix sorts after this.
  return { text: "path >= ? AND path < ?", values: [prefix, `${prefix}\x7f`] };
}

export function inFolder({ folder }: PageFilter): Condition | undefined {
  return folder === undefined ? undefined : startingWith(folder);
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

/** For any table with a title, and a path or URL in `column`. */
export function containing(text = "", column = "path"): Condition | undefined {
  if (text === "") return undefined;
  const like = "LIKE ? ESCAPE '\\'";
  const lower = text.toLowerCase();
  if (/^\p{ASCII}*$/u.test(text) || lower === text.toUpperCase()) {
    return { text: `(${column} ${like} OR title ${like})`, values: [normalizePath(text), text].map(likePattern) };
  }
  // An escaped letter has no case, so the ways in which addresses are capitalised are tried one by one.
  const capitalised = [/\p{L}/u, /(?<!\p{L})\p{L}/gu].map((start) => lower.replace(start, (c) => c.toUpperCase()));
  const spellings = [text, lower, text.toUpperCase(), ...capitalised];
  return {
    text: `(${spellings.map(() => `${column} ${like} OR `).join("")}title GLOB ?)`,
    values: [...spellings.map((spelling) => likePattern(normalizePath(spelling))), caselessGlob(text)],
  };
}

/** SQL that reads from the row of UrlCoverage for the current row of Page. */
export function fromOwnCoverage(column: string, where: string): string {
  // Left to choose, SQLite reads a whole partial index for each page.
  return `(SELECT ${column} FROM UrlCoverage u INDEXED BY sqlite_autoindex_UrlCoverage_1
    WHERE u.siteId = Page.siteId AND u.path = Page.path AND ${where})`;
}

function withCoverage(filter: PageFilter): Condition[] {
  const { all, none } = coverageTests(filter);
  const exists = ({ text, values }: Condition): Condition => ({ text: `EXISTS ${fromOwnCoverage("1", text)}`, values });
  return [...all.map(exists), ...none.map(exists).map(({ text, values }) => ({ text: `NOT ${text}`, values }))];
}

export function matching(filter: PageFilter): Condition {
  return allOf(withVerdict(filter.verdicts), inFolder(filter), containing(filter.text), ...withCoverage(filter));
}
