import { VERDICTS } from "../../listing/reasons";
import { sql } from "../database/sql";
import type { Period } from "./totals";

export type PageOutcome = "new" | "updated" | "removed";

export interface ChangedPages {
  count: number;
  /** The latest. A page that the site has taken from the public is counted, and never named. */
  named: { path: string; title: string }[];
}

interface Row {
  outcome: PageOutcome;
  count: number;
  path: string;
  title: string;
  isPrivate: number;
}

const excludedVerdicts = Object.entries(VERDICTS).flatMap(([verdict, { group }]) =>
  group === "excluded" ? verdict : [],
);
const EXCLUDED = `('${excludedVerdicts.join("', '")}')`;

/**
 * Each page once, by how the period's end compares with its start. One that left the sitemap and came back, as in an
 * incident, is neither removed nor new. What we exclude is no change to the site, and may be what a client should not
 * see, so a page that is excluded by now is new or updated in no period.
 */
export function changedPages(period: Period, most: number): Record<PageOutcome, ChangedPages> {
  const rows = sql<Row>(
    `WITH events AS (
       SELECT max(id) AS id, max(kind IN ('changed', 'reverted')) AS edited,
         min(id) FILTER (WHERE kind IN ('new', 'returned')) AS firstIn, min(id) FILTER (WHERE kind = 'removed') AS firstOut,
         max(id) FILTER (WHERE kind IN ('new', 'returned', 'included')) AS lastIn, max(id) FILTER (WHERE kind = 'removed') AS lastOut,
         max(id) FILTER (WHERE kind = 'excluded' OR (kind = 'removed' AND reason IN ${EXCLUDED})) AS lastExcluded
       FROM ChangeLog WHERE siteId = :siteId AND at >= :start AND at < :end AND NOT dismissed GROUP BY pageId
     ), ends AS (
       SELECT id, edited, coalesce(firstOut < firstIn, firstIn IS NULL) AS wasThere,
         coalesce(lastIn > lastOut, lastOut IS NULL) AS isThere FROM events
       WHERE lastExcluded IS NULL OR lastExcluded < max(coalesce(lastIn, 0), coalesce(lastOut, 0))
     ), pages AS (
       SELECT l.id, l.path, l.title,
         CASE WHEN wasThere <> isThere THEN iif(isThere, 'new', 'removed') WHEN isThere AND edited THEN 'updated' END AS outcome,
         EXISTS (SELECT 1 FROM Withdrawal w WHERE w.siteId = :siteId AND w.path = l.path)
           OR coalesce(p.verdict, l.reason, '') = 'forbidden' AS isPrivate
       FROM ends JOIN ChangeLog l USING (id) LEFT JOIN Page p ON p.id = l.pageId
       WHERE NOT (isThere AND coalesce(p.verdict, '') IN ${EXCLUDED})
     )
     SELECT * FROM (
       SELECT *, count(*) OVER (PARTITION BY outcome) AS count,
         row_number() OVER (PARTITION BY outcome ORDER BY isPrivate, id DESC) AS position
       FROM pages WHERE outcome IS NOT NULL
     ) WHERE position <= :most ORDER BY position`,
  ).all({ ...period, most });
  const pagesThatAre = (wanted: PageOutcome): ChangedPages => {
    const own = rows.filter(({ outcome }) => outcome === wanted);
    const named = own.filter(({ isPrivate }) => !isPrivate).map(({ path, title }) => ({ path, title }));
    return { count: own[0]?.count ?? 0, named };
  };
  return { new: pagesThatAre("new"), updated: pagesThatAre("updated"), removed: pagesThatAre("removed") };
}
