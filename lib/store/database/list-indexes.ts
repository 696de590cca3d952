import { letOthersIn, write } from "../transaction";
import { connection } from "./connection";
import { sql } from "./sql";

/** Up to this many rows can be read, searched and sorted for a screen with no help from an index. */
export const FEW_ROWS = 10_000;

// What the URL list needs on a large site. It costs every new page, so it is no part of the schema: the worker makes it
// once a site has more than FEW_ROWS pages.

/** Each holds all that the filters read, so that skipping rows never opens the table. */
const COVERING_INDEXES = {
  list_by_path: "siteId, path, verdict",
  list_by_title: "siteId, title, path, verdict",
  list_by_date: "siteId, date, path, verdict",
  list_by_verdict: "siteId, verdict, path, title",
};

/** The triggers only queue pages in PageBacklog: the worker updates search and the folder counts far faster in bulk. */
const SEARCH_AND_FOLDERS = `
DROP TABLE IF EXISTS PageSearch;
CREATE VIRTUAL TABLE PageSearch USING fts5(text, tokenize = trigram, detail = none, content = '', contentless_delete = 1);
CREATE VIRTUAL TABLE IF NOT EXISTS PageSearchTerms USING fts5vocab(PageSearch, instance);

DROP TABLE IF EXISTS FolderCount;
CREATE TABLE FolderCount (siteId INTEGER, parent TEXT, path TEXT, count INTEGER NOT NULL,
  PRIMARY KEY (siteId, parent, path)) WITHOUT ROWID;
CREATE INDEX folder_by_size ON FolderCount (siteId, parent, count DESC);

DROP TABLE IF EXISTS PageBacklog;
CREATE TABLE PageBacklog (siteId INTEGER, pageId INTEGER, isNew INTEGER NOT NULL DEFAULT 0, deletedPath TEXT,
  PRIMARY KEY (siteId, pageId)) WITHOUT ROWID;
INSERT INTO PageBacklog (siteId, pageId, isNew) SELECT siteId, id, 1 FROM Page ORDER BY siteId, id;

CREATE TRIGGER IF NOT EXISTS backlog_insert AFTER INSERT ON Page BEGIN
  INSERT INTO PageBacklog (siteId, pageId, isNew) VALUES (new.siteId, new.id, 1);
END;
CREATE TRIGGER IF NOT EXISTS backlog_title AFTER UPDATE OF title ON Page WHEN old.title <> new.title BEGIN
  INSERT INTO PageBacklog (siteId, pageId) VALUES (new.siteId, new.id) ON CONFLICT DO NOTHING;
END;
CREATE TRIGGER IF NOT EXISTS backlog_delete AFTER DELETE ON Page BEGIN
  INSERT INTO PageBacklog (siteId, pageId, deletedPath) VALUES (old.siteId, old.id, old.path)
    ON CONFLICT DO UPDATE SET deletedPath = old.path;
END;
`;

const STALE_FLAG = "list-indexes-stale";

/** Has the worker build search and the folder counts afresh, after paths have changed. For use inside `write`. */
export function markListIndexesStale(): void {
  sql("INSERT OR IGNORE INTO Setting (key, value) VALUES (?, 'true')").run(STALE_FLAG);
}

/** False while they are marked stale, and after a migration, which drops their triggers. */
export function hasListIndexes(): boolean {
  const ready =
    "SELECT 1 FROM sqlite_schema WHERE name = 'backlog_delete' AND NOT EXISTS (SELECT 1 FROM Setting WHERE key = ?)";
  return sql(ready).get(STALE_FLAG) !== undefined;
}

export async function createListIndexes(): Promise<void> {
  const { sqlite } = connection();
  for (const [name, columns] of Object.entries(COVERING_INDEXES)) {
    const started = performance.now();
    await write(() => sqlite.exec(`CREATE INDEX IF NOT EXISTS ${name} ON Page (${columns})`));
    await letOthersIn(started);
  }
  await write(() => {
    if (hasListIndexes()) return;
    sqlite.exec(SEARCH_AND_FOLDERS);
    sql("DELETE FROM Setting WHERE key = ?").run(STALE_FLAG);
  });
}

/** SQL for a page's row in PageSearch. The site comes first, so that a search reads only that site's part. */
export function searchKey(siteId: string, pageId: string): string {
  return `((${siteId} << 32) | ${pageId})`;
}
