import type { LearnedParameter } from "../../cleanup/findings/parameters";
import type { CleanupFinding } from "../../listing/cleanup";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";
import { write } from "../transaction";

/** A column that gives the finding on the page `p` as JSON, or null. */
export const FINDING_JSON = `(SELECT json_object('reason', reason, 'cause', cause, 'base', base,
  'sure', json(iif(sure, 'true', 'false')), 'group', groupKey) FROM CleanupFinding WHERE pageId = p.id)`;

/** For use inside `write`. */
export function saveFinding(siteId: number, pageId: number, finding: CleanupFinding | undefined): void {
  if (!finding) {
    sql("DELETE FROM CleanupFinding WHERE pageId = ?").run(pageId);
    return;
  }
  sql(
    `INSERT OR REPLACE INTO CleanupFinding (pageId, siteId, reason, cause, base, sure, groupKey, skeleton)
     SELECT id, :siteId, :reason, :cause, :base, :sure, :group,
       coalesce(skeleton, (SELECT skeleton FROM Page WHERE siteId = :siteId AND path = :base))
     FROM Page WHERE id = :pageId`,
  ).run({ ...finding, sure: Number(finding.sure), siteId, pageId });
}

/** The empty pages of endless series: those judged so, and those that stand for the URLs that were not fetched. */
export async function* scanEmptyPages(siteId: number): AsyncGenerator<{ path: string; skeleton: number }[]> {
  if (!sql("SELECT 1 FROM CleanupFinding WHERE siteId = ? AND groupKey GLOB 'empty *'").get(siteId)) return;
  yield* scanPages<{ id: number; path: string; skeleton: number }>({
    siteId,
    columns: "p.id, e.path, e.skeleton",
    join: `JOIN CleanupFinding f ON f.pageId = p.id
      JOIN Page e ON e.siteId = p.siteId AND e.path = iif(p.status IS NULL, f.base, p.path)`,
    where: "f.cause = 'empty' AND e.skeleton = f.skeleton",
  });
}

export function learnedParameters(siteId: number): LearnedParameter[] {
  return sql<LearnedParameter>(
    "SELECT section, name, role, urls, example, exampleBase FROM LearnedParameter WHERE siteId = ? ORDER BY urls DESC, section, name",
  ).all(siteId);
}

export function saveLearned(siteId: number, parameters: LearnedParameter[], echoesAddresses: boolean): Promise<void> {
  return write(() => {
    sql("DELETE FROM LearnedParameter WHERE siteId = ?").run(siteId);
    const insert = sql(
      `INSERT INTO LearnedParameter (siteId, section, name, role, urls, example, exampleBase)
       VALUES (:siteId, :section, :name, :role, :urls, :example, :exampleBase)`,
    );
    for (const parameter of parameters) insert.run({ ...parameter, siteId });
    sql("UPDATE Site SET echoesAddresses = ? WHERE id = ?").run(Number(echoesAddresses), siteId);
  });
}
