import type { ParameterRole } from "../../listing/cleanup";
import type { Site } from "../../sites/site";
import { learnedParameters } from "../../store/cleanup/findings";
import { scanWantedQueries } from "../../store/cleanup/survey";
import { parsePath, sectionOf } from "../../urls/query";

export const ROLE_LABELS: Record<ParameterRole, string> = {
  names: "Names a page",
  pages: "Pages through a list",
  view: "Sorts, filters or restyles",
  nothing: "Does nothing",
};

export interface ParameterRow {
  section: string;
  name: string;
  /** Null where no page gave evidence. */
  learnedRole: ParameterRole | null;
  /** The role that an editor gave, which overrules the learned one. */
  chosenRole: ParameterRole | null;
  urls: number;
  /** A URL that shows the learned role, and the one that it was compared with. */
  example: string | null;
  exampleBase: string | null;
}

/** The parameters that the last crawl met, the most used first, then any others that an editor gave a role. */
export function parameterTable({ id, settings }: Site): ParameterRow[] {
  const rows = new Map<string, ParameterRow>();
  for (const { role, ...learned } of learnedParameters(id))
    rows.set(`${learned.section}?${learned.name}`, { ...learned, learnedRole: role, chosenRole: null });
  for (const { section, name, role } of settings.cleanup.parameters) {
    const unmet = { section, name, learnedRole: null, urls: 0, example: null, exampleBase: null };
    rows.set(`${section}?${name}`, { ...(rows.get(`${section}?${name}`) ?? unmet), chosenRole: role });
  }
  return [...rows.values()];
}

/** Counts each row's URLs that are in the sitemap. One name can do nothing on a product and name a category. */
export async function withListedCounts(
  site: Site,
  rows: ParameterRow[],
): Promise<(ParameterRow & { listed: number })[]> {
  const counted = new Map(rows.map((row) => [`${row.section}?${row.name}`, { ...row, listed: 0 }]));
  for await (const pages of scanWantedQueries(site.id)) {
    for (const { path } of pages.filter(({ verdict }) => verdict === "listed")) {
      const { pathname, parameters } = parsePath(path);
      for (const name of new Set(parameters.map((parameter) => parameter.name))) {
        const row = counted.get(`${sectionOf(pathname)}?${name}`);
        if (row) row.listed++;
      }
    }
  }
  return [...counted.values()];
}
