import type { Location } from "../../urls/scope";
import { markListIndexesStale } from "../database/list-indexes";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";

export interface PageWithParameters {
  id: number;
  path: string;
  spelling: string | null;
}

/** The pages with parameters that are in the sitemap, or that an editor has a say on. */
export function scanPagesWithParameters(siteId: number): AsyncGenerator<PageWithParameters[]> {
  return scanPages({
    siteId,
    columns: "p.id, p.path, p.spelling",
    where: "+p.verdict IN ('listed', 'excluded', 'awaiting-review') AND (instr(p.path, '?') OR instr(p.path, ';'))",
  });
}

/** Moves a page to another path, with its date, its history and the editors' choice. For use inside `write`. */
export function renamePage(siteId: number, { id, path: from }: PageWithParameters, { path, spelling }: Location): void {
  sql(
    `UPDATE Page SET firstPath = coalesce(firstPath, path), path = :path, spelling = nullif(:spelling, :path),
       etag = NULL, lastModified = NULL WHERE id = :id`,
  ).run({ id, path, spelling });
  for (const table of ["Choice", "Edit"]) {
    sql(`UPDATE OR IGNORE ${table} SET path = :path WHERE siteId = :siteId AND path = :from`).run({
      siteId,
      from,
      path,
    });
  }
  markListIndexesStale();
}
