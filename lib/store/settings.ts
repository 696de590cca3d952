import { sql } from "./database/sql";
import { write } from "./transaction";

/** Undefined until one is stored. Synchronous, because passes over many sites read settings for each. */
export function readSetting(key: string): unknown {
  const json = sql<string>("SELECT value FROM Setting WHERE key = ?").pluck().get(key);
  return json && JSON.parse(json);
}

/** Not through Prisma, whose query compiler the launcher would otherwise load for this alone. */
export async function saveSetting(key: string, value: unknown): Promise<void> {
  const save = sql("INSERT INTO Setting (key, value) VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value");
  await write(() => save.run(key, JSON.stringify(value)));
}
