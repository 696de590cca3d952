import { searchKey } from "../db/list-indexes";
import { sql } from "../db/sql";
import type { Condition } from "./filter";

const MOST_TRIGRAMS = 12;
const IN_SITE = `PageSearch MATCH @query
  AND PageSearch.rowid BETWEEN ${searchKey("@siteId", "0")} AND ${searchKey("@siteId", "0xFFFFFFFF")}`;

/** An index query that every page holding `text` meets, or nothing when the text is too short for one. */
export function trigramQuery(text: string): string | undefined {
  // Escapes that stay in a decoded path can be spelled in two ways, so only the text between them is relied on.
  const trigrams = text.split(/%[0-9a-f]{0,2}/i).flatMap((piece) => {
    const characters = [...piece];
    return characters.slice(2).map((_, at) => characters.slice(at, at + 3).join(""));
  });
  // The end of an address tells pages apart best.
  const chosen = [...new Set(trigrams)].slice(-MOST_TRIGRAMS);
  return chosen.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ") || undefined;
}

export function countCandidates(siteId: number, query: string, limit: number): number {
  const count = sql<number>(`SELECT count(*) FROM (SELECT 1 FROM PageSearch WHERE ${IN_SITE} LIMIT @limit)`);
  return count.pluck().get({ siteId, query, limit }) ?? 0;
}

/** Ids of pages that meet `where`, from among those that the index suggests and those that it has yet to learn. */
export function searchIndex(siteId: number, query: string, where: Condition, limit: number): number[] {
  const among = (source: string, id: string, inSite: string): number[] =>
    sql<number>(`SELECT id FROM ${source} CROSS JOIN Page ON id = ${id} WHERE ${inSite} AND ${where.text} LIMIT @limit`)
      .pluck()
      .all(...where.values, { siteId, query, limit });
  // The backlog is read first, so that a page which the worker moves to the index meanwhile is not missed.
  const waiting = among("PageBacklog", "pageId", "PageBacklog.siteId = @siteId");
  const indexed = among("PageSearch", "PageSearch.rowid & 0xFFFFFFFF", IN_SITE);
  return [...new Set([...indexed, ...waiting])].slice(0, limit);
}
