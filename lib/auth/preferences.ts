import * as z from "zod";
import { findPreferences, mergePreferences } from "../store/accounts/preferences";

const names = z.array(z.string().max(100)).max(100);

export const rowsPerPage = z.int().min(1).max(500);

export const preferencesPatch = z
  .object({
    perPage: rowsPerPage,
    /** Columns or widgets. Until it is set, the screen's own choice holds. */
    hidden: names,
    collapsed: names,
    order: names,
    menuFolded: z.boolean(),
    digest: z.boolean(),
  })
  .partial();

export type Preferences = z.infer<typeof preferencesPatch>;

export async function readPreferences(userId: string, screen: string): Promise<Preferences> {
  return preferencesPatch.catch({}).parse(await findPreferences(userId, screen));
}

export function savePreferences(userId: string, screen: string, patch: Preferences): Promise<void> {
  return mergePreferences(userId, screen, patch);
}

/** The profile is a screen too, and its one option is kept like any other's. */
const PROFILE = "profile";

export async function wantsDigest(userId: string): Promise<boolean> {
  return (await readPreferences(userId, PROFILE)).digest ?? true;
}

export function setWantsDigest(userId: string, digest: boolean): Promise<void> {
  return savePreferences(userId, PROFILE, { digest });
}
