import { letOthersIn, write } from "../transaction";
import { sql } from "./sql";

const ROWS_A_TRANSACTION = 500;
/** Up to this many rows are emptied one by one, as each may have a million children: an engine and its outbox. */
const FEW = 50;

interface Reference {
  table: string;
  from: string;
  to: string;
}

function referencesTo(table: string): Reference[] {
  return sql<Reference>(
    `SELECT child.name AS "table", key."from", key."to"
     FROM sqlite_schema child, pragma_foreign_key_list(child.name) key
     WHERE child.type = 'table' AND key."table" = ? AND key.on_delete = 'CASCADE'`,
  ).all(table);
}

/** Deletes matching rows and all that hangs off them, in short transactions. It can be run again after a crash. */
export async function purge(table: string, column: string, value: unknown, signal?: AbortSignal): Promise<void> {
  const matching = `FROM "${table}" WHERE "${column}" = ?`;
  const children = referencesTo(table);
  const rows = sql<Record<string, unknown>>(`SELECT * ${matching} LIMIT ${FEW + 1}`).all(value);
  for (const row of rows.length > FEW ? [] : rows) {
    for (const child of children) await purge(child.table, child.from, row[child.to], signal);
  }
  const remove = sql(`DELETE FROM "${table}" WHERE rowid IN (SELECT rowid ${matching} LIMIT ${ROWS_A_TRANSACTION})`);
  for (let removed = rows.length; removed > 0; ) {
    signal?.throwIfAborted();
    const started = performance.now();
    removed = await write(() => remove.run(value).changes);
    await letOthersIn(started);
  }
}
