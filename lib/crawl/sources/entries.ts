import { credibleDate } from "../../extract/metadata/dates";
import type { SourceEntry } from "../../extract/types";
import type { SourceKind } from "../../store/crawl/source-entries";
import { markNamedInSource } from "../../store/crawl/source-entries";
import { letOthersIn, write } from "../../store/transaction";
import { locate, type Scope } from "../../urls/scope";
import type { Discovery } from "../fetch/discovery";

export interface NamedPage extends SourceEntry {
  /** When it was first published, where the source tells that from its date. */
  published?: number;
}

export interface Naming {
  crawlId: number;
  kind: SourceKind;
  /** The last complete crawl read this source too, so what is new in it is new on the site. */
  novel: boolean;
}

const BATCH = 1000;
const FEWEST_ALIKE = 5;

function storeBatch(entries: NamedPage[], scope: Scope, discovery: Discovery, { crawlId, kind, novel }: Naming): void {
  discovery.recount();
  for (const entry of entries) {
    const location = locate(scope, entry.url);
    const id = location && discovery.idOf(location.spelling, { foundIn: crawlId, depth: 1, hops: 0, novel });
    const date = entry.date === undefined ? null : (credibleDate(entry.date, Date.now()) ?? null);
    // The time of the response dates nothing, but the page may indeed have changed a moment ago.
    const dates = { date: entry.isRequestTime ? null : date, changedAt: date, published: entry.published ?? null };
    if (id !== undefined) markNamedInSource({ id, crawlId, kind, ...dates });
  }
}

/** Where most of a sitemap's dates are the time of the response, they do not even suggest a change. */
function withoutTimeOfDay(entries: NamedPage[]): NamedPage[] {
  const count = entries.filter(({ isRequestTime }) => isRequestTime).length;
  if (count < FEWEST_ALIKE || count * 2 <= entries.length) return entries;
  return entries.map((entry) => (entry.isRequestTime ? { url: entry.url } : entry));
}

/** Makes the pages that a source names known, with the dates that it gives them. They are fetched like any other. */
export async function storeEntries(
  named: NamedPage[],
  scope: Scope,
  discovery: Discovery,
  naming: Naming,
): Promise<void> {
  const entries = withoutTimeOfDay(named);
  for (let start = 0; start < entries.length; start += BATCH) {
    const started = performance.now();
    await write(() => storeBatch(entries.slice(start, start + BATCH), scope, discovery, naming));
    await letOthersIn(started);
  }
}
