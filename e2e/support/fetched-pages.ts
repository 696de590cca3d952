import { judgeSite } from "../../lib/pages/verdicts/judge";
import { ensureSite, getSite } from "../../lib/sites/site";
import { sql } from "../../lib/store/database/sql";
import { findPageId } from "../../lib/store/pages/pages";
import { write } from "../../lib/store/transaction";
import { normalizePath } from "../../lib/urls/identity";

const FETCHED = { foundAt: 0, foundIn: 1, status: 200, contentType: "text/html", revision: 1 };

/** Stores what a crawl would have seen at each path, given as `{ path: facts }` or as a list, and judges it. */
export async function putFetched(site, pages) {
  const entries = Array.isArray(pages) ? pages.map((path) => [path, {}]) : Object.entries(pages);
  await write(() => {
    for (const [path, facts] of entries) {
      const row = { siteId: site.id, path: normalizePath(path), ...FETCHED, ...facts };
      const text = `INSERT INTO Page (${Object.keys(row)}) VALUES (${Object.keys(row).map(() => "?")})`;
      sql(text).run(Object.values(row));
    }
  });
  await judgeSite(site);
}

/** A site that is never fetched, with these pages. */
export async function fetchedSite(pages = {}, url = "https://example.test/") {
  const { origin, pathname } = new URL(url);
  const site = getSite((await ensureSite({ origin, url, homePath: pathname })).id);
  await putFetched(site, pages);
  return site;
}

/** Each page's verdict, by path. */
export function verdicts(site) {
  return Object.fromEntries(sql("SELECT path, verdict FROM Page WHERE siteId = ? ORDER BY path").raw().all(site.id));
}

export function idsOf(site, ...paths) {
  return paths.map((path) => findPageId(site.id, normalizePath(path)));
}
