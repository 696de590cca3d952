import { type MediaChoice, readMediaChoice } from "../../sitemaps/media";
import { sql } from "../database/sql";

/** What editors have chosen for the images and videos of a page. */
export function mediaChoiceOf(siteId: number, path: string): MediaChoice {
  const read = sql<string | null>("SELECT media FROM Choice WHERE siteId = ? AND path = ?");
  return readMediaChoice(read.pluck().get(siteId, path) ?? null);
}

/** Call it inside `write`. */
export function saveMediaChoice(siteId: number, path: string, choice: MediaChoice): void {
  const json = choice.excluded.length + Object.keys(choice.videos).length > 0 ? JSON.stringify(choice) : null;
  sql("INSERT INTO Choice (siteId, path, media) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET media = excluded.media").run(
    siteId,
    path,
    json,
  );
  // An empty choice would keep a page that nothing links to from ever being forgotten.
  sql(
    `DELETE FROM Choice WHERE siteId = ? AND path = ? AND NOT approved
       AND coalesce(listing, note, changefreq, priority, ignoredSpots, media) IS NULL`,
  ).run(siteId, path);
}

export function findPagePath(siteId: number, pageId: number): string | undefined {
  return sql<string>("SELECT path FROM Page WHERE id = ? AND siteId = ?").pluck().get(pageId, siteId);
}
