import type { Site } from "../../sites/site";
import { approvePaths } from "../../store/pages/choices";
import { write } from "../../store/transaction";
import { normalizePath } from "../../urls/identity";
import { addPages } from "../add";
import { judgePaths } from "../verdicts/judge";
import { takenPaths } from "./imports";

const BATCH = 1000;

/**
 * Adds an import's URLs as approved, so that they skip review and are kept though nothing links to them.
 * Returns their paths. Safe to run twice.
 */
export async function addImportedUrls(site: Site, importId: number): Promise<string[]> {
  const spellings = await takenPaths(site.id, importId);
  const added: string[] = [];
  for (let at = 0; at < spellings.length; at += BATCH) {
    const locations = spellings.slice(at, at + BATCH).map((spelling) => ({ path: normalizePath(spelling), spelling }));
    const paths = locations.map(({ path }) => path);
    await addPages(site, locations);
    await write(() => approvePaths(site.id, paths));
    await judgePaths(site, paths);
    added.push(...paths);
  }
  return added;
}
