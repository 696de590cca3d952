import { sql } from "../database/sql";

// What a crawl records on the site itself. For use inside `write`.

interface StartFacts {
  id: number;
  url: string;
  homePath: string;
  robotsTxt: string;
  /** JSON: the feeds, API and site name that the home page declares. Null keeps what is stored. */
  advertised: string | null;
}

/** Writes nothing if an editor has moved the site away from `urlAtStart` meanwhile. */
export function saveStartFacts(urlAtStart: string, { id, url, homePath, robotsTxt, advertised }: StartFacts): void {
  sql("UPDATE Site SET homePath = ?, robotsTxt = ?, advertised = coalesce(?, advertised) WHERE id = ? AND url = ?").run(
    homePath,
    robotsTxt,
    advertised,
    id,
    urlAtStart,
  );
  if (url === urlAtStart) return;
  // The permission for private addresses and the credentials belong to the old host.
  sql("UPDATE Site SET url = ?, allowPrivate = 0, access = NULL WHERE id = ? AND url = ?").run(url, id, urlAtStart);
}

/** Whether a page has been read since the site's links were last counted. */
export function setLinksStale(siteId: number, stale: boolean): void {
  sql("UPDATE Site SET linksStale = :stale WHERE id = :siteId AND linksStale <> :stale").run({ siteId, stale: +stale });
}
