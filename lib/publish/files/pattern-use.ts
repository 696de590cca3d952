import { closestPatterns } from "../../pages/rules/unmatched";
import type { FileSettings } from "../../sitemaps/file-settings";
import type { Site } from "../../sites/site";
import { walkPattern } from "../../store/pages/list/scans";
import { compilePatterns, normalizePattern } from "../../urls/patterns";

type Section = FileSettings["sections"][number];

/** How many listed URLs go to each section, in order. */
export async function sectionSizes(siteId: number, sections: Section[]): Promise<number[]> {
  const matchers = sections.map(({ patterns }) => compilePatterns(patterns));
  const sizes = sections.map(() => 0);
  if (sections.length === 0) return sizes;
  for await (const pages of walkPattern(siteId, "*")) {
    for (const { path, verdict } of pages) {
      const at = verdict === "listed" ? matchers.findIndex((matches) => matches(path)) : -1;
      if (at >= 0) sizes[at] = (sizes[at] ?? 0) + 1;
    }
  }
  return sizes;
}

/** Why a pattern would put no page in its file, if so. `above` are the patterns of the sections that choose first. */
async function whyUnused(site: Site, pattern: string, above: string[]): Promise<string | undefined> {
  const isTaken = compilePatterns(above);
  let matched = false;
  for await (const pages of walkPattern(site.id, normalizePattern(pattern))) {
    const listed = pages.filter(({ verdict }) => verdict === "listed");
    if (listed.some(({ path }) => !isTaken(path))) return undefined;
    matched ||= listed.length > 0;
  }
  if (matched) return `Every URL that “${pattern}” matches goes to a section above it.`;
  const meant = (await closestPatterns(site, pattern)).filter((guess) => guess.pattern !== normalizePattern(pattern));
  const question = meant.length > 0 ? ` Did you mean ${meant.map((guess) => `“${guess.pattern}”`).join(" and ")}?` : "";
  return `“${pattern}” matches no URL in the sitemap.${question}`;
}

/** A sentence for each of these patterns that selects no page. `section` names the section that they belong to. */
export async function unusedPatterns(site: Site, patterns: string[], section?: string): Promise<string[]> {
  const { sections } = site.settings.files;
  const place = sections.findIndex(({ name }) => name === section);
  const above = sections.slice(0, Math.max(place, 0)).flatMap((other) => other.patterns);
  const found: (string | undefined)[] = [];
  for (const pattern of new Set(patterns)) found.push(await whyUnused(site, pattern, above));
  return found.filter((sentence) => sentence !== undefined);
}
