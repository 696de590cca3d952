/** What a template puts in the title or description of most pages, and so tells nothing of any one of them. */
export interface SharedText {
  /** Each with its separator, the longest first. */
  prefixes: string[];
  suffixes: string[];
  description: string | null;
}

const FEWEST_TITLES = 5;
const FEWEST_DESCRIPTIONS = 2;
const SEPARATOR = /\s+(?:[-|/~·•–—«»‹›<>]|::?|\/\/|--|>>)\s+|:\s+|\s*｜\s*/g;

/** The values that more than half of `total` pages have, the longest first. */
function ofMost(values: string[], total: number, fewest: number): string[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const shared = [...counts].filter(([, count]) => count >= fewest && count * 2 > total);
  return shared.map(([value]) => value).sort((a, b) => b.length - a.length);
}

export function findSharedText(pages: { title: string; description: string | null }[]): SharedText | undefined {
  // Pages with one and the same title have no part of their own to keep.
  const titles = [...new Set(pages.map(({ title }) => title))].filter(Boolean);
  const cuts = titles.flatMap((title) => [...title.matchAll(SEPARATOR)]);
  const prefixes = cuts.map((cut) => cut.input.slice(0, cut.index + cut[0].length));
  const suffixes = cuts.map((cut) => cut.input.slice(cut.index));
  const descriptions = pages.flatMap(({ description }) => description || []);
  const shared = {
    prefixes: ofMost(prefixes, titles.length, FEWEST_TITLES),
    suffixes: ofMost(suffixes, titles.length, FEWEST_TITLES),
    description: ofMost(descriptions, pages.length, FEWEST_DESCRIPTIONS)[0] ?? null,
  };
  return shared.prefixes.length + shared.suffixes.length > 0 || shared.description ? shared : undefined;
}

/** A title without the shared prefix and suffix. It is never left empty. */
export function ownTitle(title: string, shared: SharedText | undefined): string {
  const suffix = shared?.suffixes.find((text) => title.length > text.length && title.endsWith(text));
  const rest = suffix ? title.slice(0, -suffix.length) : title;
  const prefix = shared?.prefixes.find((text) => rest.length > text.length && rest.startsWith(text));
  return prefix ? rest.slice(prefix.length) : rest;
}
