import { AppError } from "../base/errors";
import { LIMITS } from "../base/limits";
import { formatCount } from "../base/words";
import type { Site } from "../sites/site";
import { countPages, findPageId, insertPage, type Provenance } from "../store/pages/pages";
import { letOthersIn, write } from "../store/transaction";
import type { Location } from "../urls/scope";

const BY_AN_EDITOR: Provenance = { foundIn: null, depth: 1, hops: 0, novel: false };
const BATCH = 1000;

export const URL_LIMIT = {
  message: `A site can have at most ${formatCount(LIMITS.urlsPerSite)} URLs.`,
  remedy: "Add “don't fetch” rules for what need not be in the sitemap, or register its folders as separate sites.",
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
