import { searchKey } from "../../database/list-indexes";
import { sql } from "../../database/sql";
import type { Condition } from "./conditions";

/** The part of the search index that may hold some text: a query that gives each row's `key`, and its parameters. */
export interface Candidates {
  select: string;
  parameters: Record<string, string | number>;
  /** There are too many to look at each. */
  areMany(): boolean;
}

const MOST_TRIGRAMS = 12;
const MANY = 30_000;
const IN_SITE = `BETWEEN ${searchKey("@siteId", "0")} AND ${searchKey("@siteId", "0xFFFFFFFF")}`;

function hasManyRows(select: string, parameters: Candidates["parameters"]): boolean {
  return sql(`${select} LIMIT 1 OFFSET ${MANY}`).get(parameters) !== undefined;
}

function trigramsOf(text: string): string[] {
  // Escapes that stay in a decoded path can be spelled in two ways, so only the text between them is relied on.
  return text.split(/%[0-9a-f]{0,2}/i).flatMap((piece) => {
    const characters = [...piece];
    return characters.slice(2).map((_, at) => characters.slice(at, at + 3).join(""));
  });
}

/** Text of one or two characters is looked for at the start of trigrams, which pays only if it is rare. */
function shortCandidates(siteId: number, text: string): Candidates | undefined {
  // The index folds these letters otherwise than JavaScript does.
  if (/[%İΣςµſ]/.test(text)) return undefined;
  const select = "SELECT doc AS key FROM PageSearchTerms WHERE term >= @start AND term <= @start || char(0x10FFFF)";
  const parameters = { siteId, start: text.toLowerCase() };
  if (hasManyRows(select, parameters)) return undefined;
  return { select: `SELECT DISTINCT key FROM (${select}) WHERE key ${IN_SITE}`, parameters, areMany: () => false };
}

/** Every indexed page that holds `text` is among these. Nothing, where the index cannot help. */
export function candidatesFor(siteId: number, text: string): Candidates | undefined {
  // The end of an address tells pages apart best.
  const trigrams = [...new Set(trigramsOf(text))].slice(-MOST_TRIGRAMS);
  if (trigrams.length === 0) return shortCandidates(siteId, text);
  const select = `SELECT rowid AS key FROM PageSearch WHERE PageSearch MATCH @query AND rowid ${IN_SITE}`;
  const parameters = { siteId, query: trigrams.map((trigram) => `"${trigram.replaceAll('"', '""')}"`).join(" ") };
  return { select, parameters, areMany: () => hasManyRows(select, parameters) };
}

/** Ids of pages that meet `where`, from among the candidates and the pages that are not indexed yet. */
export function searchAmong({ select, parameters }: Candidates, where: Condition, limit: number): number[] {
  const among = (keys: string): number[] =>
    sql<number>(`SELECT id FROM (${keys}) CROSS JOIN Page ON id = key & 0xFFFFFFFF WHERE ${where.text} LIMIT @limit`)
      .pluck()
      .all(...where.values, { ...parameters, limit });
  // The backlog is read first, so that a page which the worker moves to the index meanwhile is not missed.
  const waiting = among("SELECT pageId AS key FROM PageBacklog WHERE siteId = @siteId");
  return [...new Set([...among(select), ...waiting])].slice(0, limit);
}
