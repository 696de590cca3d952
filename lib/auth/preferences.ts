import * as z from "zod";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

const names = z.array(z.string().max(100)).max(100);

export const preferencesPatch = z
  .object({
    perPage: z.int().min(1).max(500),
    /** Columns or widgets. Until it is set, the screen's own choice holds. */
    hidden: names,
    collapsed: names,
    order: names,
    menuFolded: z.boolean(),
    digest: z.boolean(),
  })
  .partial();

export type Preferences = z.infer<typeof preferencesPatch>;

export function readPreferences(userId: string, screen: string): Preferences {
  const row = sql<{ value: string }>("SELECT value FROM Preference WHERE userId = ? AND screen = ?").get(
    userId,
    screen,
  );
  return preferencesPatch.catch({}).parse(row && JSON.parse(row.value));
}

export async function savePreferences(userId: string, screen: string, patch: Preferences): Promise<void> {
  await write(() =>
    sql(
      `INSERT INTO Preference (userId, screen, value) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET value = json_patch(value, excluded.value)`,
    ).run(userId, screen, JSON.stringify(patch)),
  );
}

/** The profile is a screen too, and its one option is kept like any other's. */
const PROFILE = "profile";

export function wantsDigest(userId: string): boolean {
  return readPreferences(userId, PROFILE).digest ?? true;
}

export function setWantsDigest(userId: string, digest: boolean): Promise<void> {
  return savePreferences(userId, PROFILE, { digest });
}
