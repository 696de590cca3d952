import { AppError } from "../base/errors";
import { LIMITS } from "../base/limits";
import { formatCount } from "../base/words";
import type { Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { letOthersIn, write } from "../store/transaction";
import type { Location } from "../urls/scope";

/** How a page came to be known. */
export interface Provenance {
  /** Null when an editor added it. */
  foundIn: number | null;
  depth: number;
  hops: number;
  novel: boolean;
}

const BY_AN_EDITOR: Provenance = { foundIn: null, depth: 1, hops: 0, novel: false };
const BATCH = 1000;

export function countPages(siteId: number): number {
  return sql<number>("SELECT total(count) FROM Tally WHERE siteId = ?").pluck().get(siteId) ?? 0;
}

export function findPageId(siteId: number, path: string): number | undefined {
  return sql<number>("SELECT id FROM Page WHERE siteId = ? AND path = ?").pluck().get(siteId, path);
}

/** Call inside `write`, for a path that is not there yet. */
export function insertPage(siteId: number, { path, spelling }: Location, from: Provenance): number {
  const { lastInsertRowid } = sql(
    "INSERT INTO Page (siteId, path, spelling, foundAt, foundIn, depth, hops, novel) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
  ).run(
    siteId,
    path,
    spelling === path ? null : spelling,
    Date.now(),
    from.foundIn,
    from.depth,
    from.hops,
    +from.novel,
  );
  return Number(lastInsertRowid);
}

export const URL_LIMIT = {
  message: `A site can have at most ${formatCount(LIMITS.urlsPerSite)} URLs.`,
  remedy: "Add “don't fetch” rules for what need not be listed, or register its folders as separate sites.",
};

/** Makes pages known, for the next crawl or check to fetch. Returns their ids in order. */
export async function addPages(site: Site, locations: readonly Location[]): Promise<number[]> {
  const ids: number[] = [];
  for (let start = 0; start < locations.length; start += BATCH) {
    const started = performance.now();
    await write(() => {
      let room = LIMITS.urlsPerSite - countPages(site.id);
      for (const location of locations.slice(start, start + BATCH)) {
        const known = findPageId(site.id, location.path);
        if (known === undefined && room-- <= 0) throw new AppError("url-limit", URL_LIMIT);
        ids.push(known ?? insertPage(site.id, location, BY_AN_EDITOR));
      }
    });
    await letOthersIn(started);
  }
  return ids;
}
