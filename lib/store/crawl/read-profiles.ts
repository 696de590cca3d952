import { scanPages } from "../database/scan";
import { sql } from "../database/sql";
import { write } from "../transaction";

/** The id of the profile with this description, which is added if it is new. */
export async function registerProfile(spec: object): Promise<number> {
  const upsert = sql<number>(
    "INSERT INTO ReadProfile (spec) VALUES (?) ON CONFLICT DO UPDATE SET spec = spec RETURNING id",
  );
  return (await write(() => upsert.pluck().get(JSON.stringify(spec)))) ?? 0;
}

export function findProfile<Spec>(id: number): Spec | null {
  return JSON.parse(sql<string>("SELECT spec FROM ReadProfile WHERE id = ?").pluck().get(id) ?? "null");
}

/** The profiles that read pages with credentials, and the level of each. */
export function profilesWithCredentials<Level extends string>(): { id: number; credentials: Level }[] {
  return sql<{ id: number; credentials: Level }>(
    "SELECT id, spec ->> 'credentials' AS credentials FROM ReadProfile WHERE credentials IS NOT NULL",
  ).all();
}

/** Makes the pages that were last read with one of these profiles unchecked, and due first. Their dates stay. */
export async function discardReadings(siteId: number, profileIds: readonly number[]): Promise<void> {
  if (profileIds.length === 0) return;
  const discard = sql(
    `UPDATE Page SET status = NULL, checkedIn = NULL, unsettled = 0, urgent = 1,
       contentHash = iif(revision IS NULL, NULL, contentHash) WHERE id = ?`,
  );
  const where = `p.status < 300 AND p.readProfileId IN (${profileIds.join()})`;
  for await (const pages of scanPages<{ id: number }>({ siteId, columns: "p.id", where })) {
    await write(() => {
      for (const { id } of pages) discard.run(id);
    });
  }
}
