import { type FolderMove, movedPath } from "../urls/folders";
import { markListIndexesStale } from "./database/list-indexes";
import { sql } from "./database/sql";
import { moveUndoPaths } from "./pages/choice-undo";
import { batches, write } from "./transaction";

interface NewAddress {
  url: string;
  homePath: string;
  name: string;
  allowPrivate: boolean;
  access: string | null;
  settings: object;
}

// UrlCoverage comes before Page, whose triggers join the two again.
const PATH_COLUMNS = {
  UrlCoverage: "path",
  Page: "path",
  Choice: "path",
  Edit: "path",
  Withdrawal: "path",
  ChangeLog: "path",
  Rule: "pattern",
};

/** Undo compares the rules that it recorded with the site's, so they move too. */
function moveUndoPatterns(siteId: number, newPath: (path: string) => string): void {
  const entries = sql<{ id: number; undo: string }>(
    `SELECT id, undo FROM Activity WHERE siteId = ? AND instr(undo, '"pattern"')`,
  );
  for (const { id, undo } of entries.all(siteId)) {
    const moved = JSON.parse(undo, (key, value) => (key === "pattern" ? newPath(value) : value));
    sql("UPDATE Activity SET undo = ? WHERE id = ?").run(JSON.stringify(moved), id);
  }
}

function replaceFolder(siteId: number, folders: FolderMove): void {
  const { from, to } = folders;
  const values = { siteId, from, to };
  const replaced = (column: string): string => `@to || substr(${column}, length(@from) + 1)`;
  const inFolder = (column: string): string => `siteId = @siteId AND substr(${column}, 1, length(@from)) = @from`;
  for (const [table, column] of Object.entries(PATH_COLUMNS)) {
    // Paths are unique, and a new one may be another row's old one, so each is first given a temporary "#" prefix.
    sql(`UPDATE ${table} SET ${column} = '#' || ${replaced(column)} WHERE ${inFolder(column)}`).run(values);
    sql(`UPDATE OR REPLACE ${table} SET ${column} = substr(${column}, 2) WHERE siteId = ? AND ${column} GLOB '#*'`).run(
      siteId,
    );
  }
  for (const column of ["spelling", "canonical", "redirectTo"]) {
    sql(`UPDATE Page SET ${column} = ${replaced(column)} WHERE ${inFolder(column)}`).run(values);
  }
  sql(`UPDATE CleanupFinding SET base = ${replaced("base")} WHERE ${inFolder("base")}`).run(values);
  for (const column of ["suggestion", "target"]) {
    sql(
      `UPDATE OldUrl SET ${column} = ${replaced(column)} FROM MigrationCheck c WHERE c.id = checkId AND ${inFolder(column)}`,
    ).run(values);
  }
  moveUndoPaths(siteId, (path) => movedPath(path, folders));
  moveUndoPatterns(siteId, (path) => movedPath(path, folders));
  markListIndexesStale();
}

/**
 * Stores a site's new address, ends its unfinished crawls and, given `folders`, replaces that prefix in every stored
 * path. It is one transaction however large the site, because half a move could not be told from a whole one.
 */
export function saveSiteAddress(siteId: number, newAddress: () => NewAddress, folders?: FolderMove): Promise<void> {
  return write(() => {
    const address = newAddress();
    sql(
      `UPDATE Site SET url = @url, homePath = @homePath, name = @name, allowPrivate = @allowPrivate, access = @access,
         settings = @settings WHERE id = @siteId`,
    ).run({
      ...address,
      allowPrivate: Number(address.allowPrivate),
      settings: JSON.stringify(address.settings),
      siteId,
    });
    sql(
      `UPDATE Crawl SET state = 'finished', phase = 'done', cutShortBy = 'stopped', finishedAt = ?
       WHERE siteId = ? AND state IN ('running', 'paused')`,
    ).run(Date.now(), siteId);
    if (folders) replaceFolder(siteId, folders);
  });
}

/** Runs a statement that ends in a WHERE clause over all of a site's pages, in short transactions. */
async function onAllPages(siteId: number, statement: string, values: object = {}): Promise<void> {
  const ids = sql<{ id: number }>("SELECT id FROM Page WHERE siteId = ? AND id > ? ORDER BY id LIMIT 500");
  const run = sql(`${statement} AND siteId = @siteId AND id BETWEEN @first AND @last`);
  for await (const rows of batches((after) => ids.all(siteId, after))) {
    await write(() => run.run({ ...values, siteId, first: rows[0]?.id, last: rows.at(-1)?.id }));
  }
}

/** The next crawl then fetches each page in full, and what differs (its links, for one) moves no date. */
export function forgetHowPagesWereRead(siteId: number): Promise<void> {
  return onAllPages(siteId, "UPDATE Page SET readProfileId = NULL WHERE readProfileId IS NOT NULL");
}

export function deletePagesOutside(
  siteId: number,
  { folder, homePath }: { folder: string; homePath: string },
): Promise<void> {
  const outside = "DELETE FROM Page WHERE substr(path, 1, length(@folder)) <> @folder AND path <> @homePath";
  return onAllPages(siteId, outside, { folder, homePath });
}
