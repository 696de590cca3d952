import { sql } from "../database/sql";
import { startingWith } from "../pages/list/conditions";

/** When the oldest and the newest of some verdicts were given. Null when there are none. */
export interface Age {
  oldest: number | null;
  newest: number | null;
}

export interface VerdictSummary extends Age {
  indexed: number;
  notIndexed: number;
  dropped: number;
  otherCanonical: number;
}

const AGE = "min(inspectedAt) AS oldest, max(inspectedAt) AS newest";
const IN_SITEMAP = "UrlCoverage INDEXED BY coverage_by_state WHERE siteId = ? AND verdict = 'listed'";

/** Of the URLs in the sitemap that lie in a folder. */
export function summarizeVerdicts(siteId: number, folder = "/"): VerdictSummary {
  const inFolder = startingWith(folder);
  return sql(
    `SELECT total(state = 'indexed') AS "indexed", total(state = 'not-indexed') AS notIndexed, count(droppedAt) AS dropped,
       total(otherCanonical) AS otherCanonical, ${AGE}
     FROM ${IN_SITEMAP} AND state IS NOT NULL AND state IN ('indexed', 'not-indexed') AND ${inFolder.text}`,
  ).get(siteId, ...inFolder.values) as VerdictSummary;
}

export interface ReasonCount extends Age {
  reason: string;
  urls: number;
}

/** Why URLs in the sitemap are not indexed, in Google's words, the commonest first. */
export function reasonsNotIndexed(siteId: number): ReasonCount[] {
  return sql<ReasonCount>(
    `SELECT reason, count(*) AS urls, ${AGE} FROM ${IN_SITEMAP} AND state = 'not-indexed'
     GROUP BY 1 ORDER BY urls DESC, 1 LIMIT 50`,
  ).all(siteId);
}
