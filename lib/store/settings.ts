import { db } from "./database/prisma";
import { sql } from "./database/sql";

/** Undefined until one is stored. Synchronous, because passes over many sites read settings for each. */
export function readSetting(key: string): unknown {
  const json = sql<string>("SELECT value FROM Setting WHERE key = ?").pluck().get(key);
  return json && JSON.parse(json);
}

export async function saveSetting(key: string, value: unknown): Promise<void> {
  const json = JSON.stringify(value);
  await db().setting.upsert({ where: { key }, create: { key, value: json }, update: { value: json } });
}
