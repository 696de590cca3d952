import type { Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import { normalizePath } from "../../urls/identity";
import { addPages } from "../add";
import { judgePaths } from "../verdicts/judge";
import { takenPaths } from "./drafts";

const BATCH = 1000;

/**
 * Adds a draft's URLs as an editor's choice, which spares them review and keeps them though nothing links to them.
 * Returns their paths. A repeat does no harm.
 */
export async function addDraft(site: Site, importId: number): Promise<string[]> {
  const approve = sql(
    "INSERT INTO Choice (siteId, path, approved) VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET approved = 1",
  );
  const spellings = takenPaths(site.id, importId);
  const added: string[] = [];
  for (let at = 0; at < spellings.length; at += BATCH) {
    const locations = spellings.slice(at, at + BATCH).map((spelling) => ({ path: normalizePath(spelling), spelling }));
    const paths = locations.map(({ path }) => path);
    await addPages(site, locations);
    await write(() => {
      for (const path of paths) approve.run(site.id, path);
    });
    await judgePaths(site, paths);
    added.push(...paths);
  }
  return added;
}
