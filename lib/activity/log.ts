import { LIMITS } from "../base/limits";
import { repeatUntilDone } from "../store/database/repeat";
import { sql } from "../store/database/sql";

export interface ActivityRow {
  id: number;
  at: number;
  siteId: number | null;
  siteName: string | null;
  actorName: string;
  kind: string;
  summary: string;
  undoable: 0 | 1;
  undoneAt: number | null;
}

/** Whose eyes the log is for: only these sites and the reader's own doings. Administrators have no such limit. */
export type ActivityScope = { siteIds: number[]; userId: string } | "all";

interface ActivityQuery {
  site?: number;
  actor?: string;
  s?: string;
  order?: "asc" | "desc";
  skip?: number;
  take: number;
}

const IN_SCOPE = `(@siteIds IS NULL OR a.siteId IN (SELECT value FROM json_each(@siteIds))
  OR (a.siteId IS NULL AND a.actorId = @userId))`;
const MATCHING = `${IN_SCOPE} AND (@site IS NULL OR a.siteId = @site) AND (@actor = '' OR a.actorName = @actor)
  AND (@s = '' OR instr(lower(a.summary), lower(@s)))`;

function bind(scope: ActivityScope, { site, actor = "", s = "", skip = 0, take }: ActivityQuery): object {
  const within =
    scope === "all" ? { siteIds: null, userId: null } : { ...scope, siteIds: JSON.stringify(scope.siteIds) };
  return { ...within, site: site ?? null, actor, s, skip, take };
}

export function listActivity(scope: ActivityScope, query: ActivityQuery): ActivityRow[] {
  return sql<ActivityRow>(
    `SELECT a.id, a.at, a.siteId, s.name AS siteName, a.actorName, a.kind, a.summary, a.undoneAt,
       a.undo IS NOT NULL AND a.undoneAt IS NULL AS undoable
     FROM Activity a LEFT JOIN Site s ON s.id = a.siteId
     WHERE ${MATCHING} ORDER BY a.id ${query.order === "asc" ? "ASC" : "DESC"} LIMIT @take OFFSET @skip`,
  ).all(bind(scope, query));
}

export function countActivity(scope: ActivityScope, query: ActivityQuery): number {
  return (
    sql<{ total: number }>(`SELECT count(*) AS total FROM Activity a WHERE ${MATCHING}`).get(bind(scope, query))
      ?.total ?? 0
  );
}

export function actorNames(scope: ActivityScope): string[] {
  return sql<{ actorName: string }>(`SELECT DISTINCT actorName FROM Activity a WHERE ${IN_SCOPE} ORDER BY 1`)
    .all(bind(scope, { take: 0 }))
    .map(({ actorName }) => actorName);
}

export async function pruneActivity(): Promise<void> {
  const prune = "DELETE FROM Activity WHERE id IN (SELECT id FROM Activity WHERE at < ? LIMIT 200)";
  await repeatUntilDone(prune, Date.now() - LIMITS.historyKept);
}
