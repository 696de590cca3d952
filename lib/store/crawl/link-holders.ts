import { unpackIds } from "../database/packed";
import { sql } from "../database/sql";

/** A page that leads to another: by a link, or by a redirect if `isRedirect`. */
export interface Referrer {
  id: number;
  path: string;
  isRedirect: number;
  /** The last crawl in which a sitemap or feed named it. */
  namedIn: number | null;
  /** The redirect that it leads to first, if it does not lead straight there. */
  via?: string;
}

/** What leads to a page, straight or through redirects, nearest first. It reads no further than it is asked. */
export function* referrersOf(pageId: number): Generator<Referrer> {
  const sourcesOf = sql<Buffer>("SELECT sources FROM Backlinks WHERE pageId = :id").pluck();
  const pageWith = sql<Referrer>(
    "SELECT id, path, namedIn, status >= 300 OR redirectTo IS NOT NULL AS isRedirect FROM Page WHERE id = ?",
  );
  const seen = new Set([pageId]);
  const targets: { id: number; via?: string }[] = [{ id: pageId }];
  // The loop also visits the redirects that it appends.
  for (const { id, via } of targets) {
    const sources = sourcesOf.get({ id });
    for (const sourceId of sources ? unpackIds(sources) : []) {
      const source = seen.has(sourceId) ? undefined : pageWith.get(sourceId);
      if (!source) continue;
      seen.add(sourceId);
      if (source.isRedirect) targets.push({ id: sourceId, via: source.path });
      yield { ...source, via };
    }
  }
}

/** Whether any page has a link that ends at this one. A redirect that nothing links to is no link. */
export function isLinked(pageId: number): boolean {
  for (const { isRedirect } of referrersOf(pageId)) if (!isRedirect) return true;
  return false;
}
