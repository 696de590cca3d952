import { DAY } from "../base/clock";
import { credibleDate } from "../extract/metadata/dates";
import type { SourceEntry } from "../extract/types";
import { sql } from "../store/database/sql";
import { letOthersIn, write } from "../store/transaction";
import { locate, type Scope } from "../urls/scope";
import type { Discovery } from "./discovery";

export interface NamedPage extends SourceEntry {
  /** When it was first published, where the source tells that from its date. */
  published?: number;
}

export interface Naming {
  crawlId: number;
  kind: "sitemap" | "feed" | "wordpress" | "text";
  /** The last complete crawl read this source too, so what is new in it is new on the site. */
  novel: boolean;
}

const BATCH = 1000;
// A date that has moved on, to about the last fetch or later (some have no time of day), declares a change.
const urgency = (column: string): string =>
  `urgent = urgent OR coalesce(:date > coalesce(${column}, 0) AND :date > fetchedAt - ${DAY}, 0)`;

// Several sitemaps may name one page, not all with a date: within a crawl the latest stands.
const IN_SITEMAP = `UPDATE Page SET namedIn = :crawlId, ${urgency("sitemapDate")}, inSitemap = :crawlId,
  sitemapDate = iif(inSitemap IS :crawlId AND coalesce(sitemapDate, 0) > coalesce(:date, 0), sitemapDate, :date)
  WHERE id = :id`;
// At first sight a feed outranks the API, unless it gives just the time of publication. Afterwards the later date stands.
const STANDS = `:date >= coalesce(sourceDate, 0)
  AND NOT (revision IS NULL AND sourceKind IS 'feed' AND :kind = 'wordpress' AND sourceDate IS NOT :published)`;
const IN_FEED = `UPDATE Page SET namedIn = :crawlId, ${urgency("sourceDate")},
  sourceKind = iif(${STANDS}, :kind, sourceKind),
  sourceDate = iif(${STANDS}, :date, sourceDate)
  WHERE id = :id`;

function storeBatch(entries: NamedPage[], scope: Scope, discovery: Discovery, { crawlId, kind, novel }: Naming): void {
  const update = sql(kind === "sitemap" || kind === "text" ? IN_SITEMAP : IN_FEED);
  discovery.recount();
  for (const entry of entries) {
    const location = locate(scope, entry.url);
    const id = location && discovery.idOf(location.spelling, { foundIn: crawlId, depth: 1, hops: 0, novel });
    const date = entry.date === undefined ? null : (credibleDate(entry.date, Date.now()) ?? null);
    if (id !== undefined) update.run({ id, crawlId, kind, date, published: entry.published ?? null });
  }
}

/** Makes the pages that a source names known, with the dates that it gives them. They are fetched like any other. */
export async function storeEntries(
  entries: NamedPage[],
  scope: Scope,
  discovery: Discovery,
  naming: Naming,
): Promise<void> {
  for (let start = 0; start < entries.length; start += BATCH) {
    const started = performance.now();
    await write(() => storeBatch(entries.slice(start, start + BATCH), scope, discovery, naming));
    await letOthersIn(started);
  }
}
