import { unpackLines } from "../../changes/text";
import type { RecordedPage, RecordedSite } from "../../cleanup/recorded-site";
import { unpackIds } from "../database/packed";
import { scanPages } from "../database/scan";
import { sql } from "../database/sql";

type Flags = "isPage" | "isIndexable" | "inSource" | "isLoneImage";
type Row = Omit<RecordedPage, Flags | "traits"> & Record<Flags, number | null> & { traits: string | null };

const IS_PAGE = "(p.status < 300 AND p.redirectTo IS NULL AND p.contentHash IS NOT NULL AND c.pageId IS NOT NULL)";
const COLUMNS = `p.id, p.path, coalesce(c.seenTitle, '') AS title, p.canonical, p.redirectTo, p.skeleton, c.traits,
  ${IS_PAGE} AS isPage,
  ${IS_PAGE} AND p.noindex IS NULL AND NOT p.softNotFound AND p.verdict <> 'robots' AS isIndexable,
  p.namedIn IS NOT NULL AS inSource,
  c.excerpt IS NULL AND json_array_length(c.media, '$.images') = 1 AS isLoneImage,
  coalesce(length(c.links) / 4, 0) AS linksOut`;
const JOIN = "LEFT JOIN Content c ON c.pageId = p.id";
const SELECT = `SELECT ${COLUMNS} FROM Page p ${JOIN}`;
const MOST_NEIGHBOURS = { from: 300, to: 3, copies: 20 };

function pageOf(row: Row): RecordedPage {
  return {
    ...row,
    isPage: Boolean(row.isPage),
    isIndexable: Boolean(row.isIndexable),
    inSource: Boolean(row.inSource),
    isLoneImage: Boolean(row.isLoneImage),
    traits: row.traits ? JSON.parse(row.traits) : {},
  };
}

export function recordedPage(id: number): RecordedPage | undefined {
  const row = sql<Row>(`${SELECT} WHERE p.id = ?`).get(id);
  return row && pageOf(row);
}

function pagesIn(ids: Buffer | undefined, most: number): RecordedPage[] {
  return ids ? [...unpackIds(ids).subarray(0, most)].flatMap((id) => recordedPage(id) ?? []) : [];
}

export function recordedSite(siteId: number, homePaths: readonly string[]): RecordedSite {
  const blob = (query: string, id: number): Buffer | undefined => sql<Buffer>(query).pluck().get(id);
  return {
    homePaths,
    page(path) {
      const row = sql<Row>(`${SELECT} WHERE p.siteId = ? AND p.path = ?`).get(siteId, path);
      return row && pageOf(row);
    },
    firstPages: (count) =>
      sql<Row>(
        `${SELECT} WHERE p.siteId = ? AND ${IS_PAGE} AND p.contentType <> 'application/pdf' ORDER BY p.id LIMIT ?`,
      )
        .all(siteId, count)
        .map(pageOf),
    pagesStartingWith: (prefix, most) =>
      sql<Row>(
        `${SELECT} WHERE p.siteId = :siteId AND p.path >= :prefix AND p.path < :prefix || char(127) AND p.status < 300 LIMIT :most`,
      )
        .all({ siteId, prefix, most })
        .map(pageOf),
    linesOf({ id }) {
      const text = blob("SELECT seen FROM PageText WHERE pageId = ?", id);
      return text && unpackLines(text);
    },
    copiesOf: ({ id }) =>
      sql<Row>(
        `${SELECT} WHERE p.siteId = :siteId AND p.contentHash = (SELECT contentHash FROM Page WHERE id = :id)
           AND p.id <> :id AND p.status < 300 LIMIT ${MOST_NEIGHBOURS.copies}`,
      )
        .all({ siteId, id })
        .map(pageOf),
    linksFrom: ({ id }) => pagesIn(blob("SELECT links FROM Content WHERE pageId = ?", id), MOST_NEIGHBOURS.from),
    linksTo: ({ id }) => pagesIn(blob("SELECT sources AS ids FROM Backlinks WHERE pageId = ?", id), MOST_NEIGHBOURS.to),
  };
}

/** All of a site's URLs, or those that one crawl dealt with. */
export async function* scanRecordedPages(
  siteId: number,
  crawlId?: number,
): AsyncGenerator<{ page: RecordedPage; isFetched: boolean; hasFinding: boolean }[]> {
  const rows = scanPages<Row & { isFetched: number; hasFinding: number }>({
    siteId,
    columns: `${COLUMNS}, p.status IS NOT NULL AS isFetched, EXISTS (SELECT 1 FROM CleanupFinding WHERE pageId = p.id) AS hasFinding`,
    join: JOIN,
    where: ":crawl = 0 OR p.checkedIn = :crawl",
    values: { crawl: crawlId ?? 0 },
    batch: 200,
  });
  for await (const batch of rows) {
    yield batch.map((row) => ({
      page: pageOf(row),
      isFetched: Boolean(row.isFetched),
      hasFinding: Boolean(row.hasFinding),
    }));
  }
}

export function scanSkeletons(siteId: number): AsyncGenerator<{ id: number; path: string; skeleton: number }[]> {
  const where = "p.skeleton IS NOT NULL AND p.status < 300";
  return scanPages({ siteId, columns: "p.id, p.path, p.skeleton", where, batch: 5000 });
}
