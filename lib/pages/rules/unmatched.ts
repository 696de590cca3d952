import type { Problem } from "../../base/errors";
import { plural } from "../../base/words";
import type { Site } from "../../sites/site";
import { walkPattern } from "../../store/pages/list/scans";
import { compilePattern, displayPattern, normalizePattern } from "../../urls/patterns";
import { closest } from "../input/closest";
import { globsFor, widenings } from "./pattern-guesses";

interface Guess {
  pattern: string;
  matches: number;
}

/** A pattern that matches none of a site's URLs. */
export interface UnmatchedPattern extends Problem {
  pattern: string;
  /** What was probably meant: several patterns, if it held alternatives. Each matches URLs of the site. */
  suggestions: Guess[];
}

const WORD = /[\w%-]+/g;
const MOST_WORDS = 5000;

async function matchesAny(siteId: number, pattern: string): Promise<boolean> {
  for await (const pages of walkPattern(siteId, normalizePattern(pattern))) if (pages.length > 0) return true;
  return false;
}

/** The words in a site's URLs, most frequent first. */
async function wordsOfSite(siteId: number): Promise<string[]> {
  const counts = new Map<string, number>();
  for await (const pages of walkPattern(siteId, "*")) {
    for (const word of pages.flatMap(({ path }) => path.match(WORD) ?? [])) {
      counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    if (counts.size > MOST_WORDS) for (const [word, count] of counts) if (count === 1) counts.delete(word);
  }
  return [...counts.keys()].sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0)).slice(0, MOST_WORDS);
}

/** The first candidate that matches some URLs. One that matches the home page would exclude far too much. */
async function firstMatching(site: Site, candidates: string[]): Promise<Guess | undefined> {
  for (const pattern of new Set(candidates)) {
    if (compilePattern(pattern)(site.homePath)) continue;
    let matches = 0;
    for await (const pages of walkPattern(site.id, pattern)) matches += pages.length;
    if (matches > 0) return { pattern: displayPattern(pattern), matches };
  }
  return undefined;
}

async function guess(site: Site, glob: string): Promise<Guess | undefined> {
  const asSpelt = await firstMatching(site, widenings(glob, site.scope.folder));
  if (asSpelt) return asSpelt;
  const words = await wordsOfSite(site.id);
  const respelt = glob.replace(WORD, (word) => (words.includes(word) ? word : (closest(word, words) ?? word)));
  return respelt === glob ? undefined : firstMatching(site, widenings(respelt, site.scope.folder));
}

function remedyFor(suggestions: Guess[]): string {
  const rule = "A pattern must match the whole path and query, and * is any run of characters.";
  const named = suggestions.map(({ pattern, matches }) => `'${pattern}' (${plural(matches, "URL")})`);
  return named.length > 0 ? `Did you mean ${named.join(" and ")}? ${rule}` : `No URL of the site is like it. ${rule}`;
}

/** What was probably meant by a pattern: several patterns, if it held alternatives. */
export async function closestPatterns(site: Site, pattern: string): Promise<Guess[]> {
  const guesses: Guess[] = [];
  for (const glob of globsFor(pattern)) {
    const found = await guess(site, glob);
    if (found && !guesses.some((other) => other.pattern === found.pattern)) guesses.push(found);
  }
  return guesses;
}

/** Those of the patterns that match no known URL of the site, each with what was probably meant. */
export async function unmatchedPatterns(site: Site, patterns: readonly string[]): Promise<UnmatchedPattern[]> {
  const unmatched: UnmatchedPattern[] = [];
  for (const pattern of new Set(patterns)) {
    if (await matchesAny(site.id, pattern)) continue;
    const suggestions = await closestPatterns(site, pattern);
    const message = `The pattern '${pattern}' matches no URL, so it excluded nothing.`;
    unmatched.push({ pattern, suggestions, message, remedy: remedyFor(suggestions) });
  }
  return unmatched;
}
