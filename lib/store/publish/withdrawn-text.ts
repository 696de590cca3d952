import { unpackLines } from "../../changes/text";
import { unpackIds } from "../database/packed";
import { sql } from "../database/sql";
import { IS_CONFIRMED, WITHDRAWN_PAGES } from "../pages/withdrawals";
import { letOthersIn } from "../transaction";

export interface WithdrawnText {
  path: string;
  /** Its description and the start of its text, which is what other pages quote. */
  lines: string[];
}

interface Row {
  path: string;
  description: string | null;
  excerpt: string | null;
  seen: Buffer | null;
  baseline: Buffer | null;
}

const OPENING_LINES = 20;

// A page that has only moved is still public, and so is its text.
const HAS_MOVED = `(EXISTS (SELECT 1 FROM Page m WHERE m.siteId = p.siteId AND m.contentHash = p.contentHash
    AND m.id <> p.id AND +m.verdict = 'listed')
  OR EXISTS (SELECT 1 FROM Page m JOIN Content mc ON mc.pageId = m.id WHERE m.siteId = p.siteId
    AND m.path = p.redirectTo AND m.title = p.title AND mc.excerpt = c.excerpt))`;

/** The pages that were withdrawn at `since` or later, in batches. */
export async function* withdrawnTexts(siteId: number, since: number): AsyncGenerator<WithdrawnText[]> {
  const next = sql<Row>(
    `SELECT w.path, c.description, c.excerpt, t.seen, t.baseline FROM ${WITHDRAWN_PAGES}
     JOIN Content c ON c.pageId = p.id LEFT JOIN PageText t ON t.pageId = p.id
     WHERE w.siteId = ? AND w.at >= ? AND w.path > ? AND ${IS_CONFIRMED} AND NOT ${HAS_MOVED} ORDER BY w.path LIMIT 100`,
  );
  for (let rows = next.all(siteId, since, ""); rows.length > 0; rows = next.all(siteId, since, rows.at(-1)?.path)) {
    const started = performance.now();
    yield rows.map(({ path, description, excerpt, seen, baseline }) => ({
      path,
      lines: [
        description ?? "",
        excerpt ?? "",
        ...[seen, baseline].flatMap((text) => (text ? unpackLines(text).slice(0, OPENING_LINES) : [])),
      ],
    }));
    await letOthersIn(started);
  }
}

interface WithdrawnPage extends Pick<Row, "description" | "excerpt"> {
  id: number;
  media: string | null;
}

/** The pages that were withdrawn at `since` or later. */
export function withdrawnPages(siteId: number, since: number): WithdrawnPage[] {
  return sql<WithdrawnPage>(
    `SELECT p.id, c.media, c.description, c.excerpt FROM ${WITHDRAWN_PAGES} JOIN Content c ON c.pageId = p.id
     WHERE w.siteId = ? AND w.at >= ? AND ${IS_CONFIRMED} AND NOT ${HAS_MOVED}`,
  ).all(siteId, since);
}

/** What a page showed and linked to when it was last read. */
export function mediaAndLinks(pageId: number): { media: string | null; links: Uint32Array } {
  const row = sql<{ media: string | null; links: Buffer }>("SELECT media, links FROM Content WHERE pageId = ?").get(
    pageId,
  );
  return { media: row?.media ?? null, links: unpackIds(row?.links ?? new Uint8Array()) };
}

/** A page's main content as last seen, with each address in place. Empty where text is not kept. */
export function seenLines(pageId: number): string[] {
  const row = sql<{ text: Buffer }>("SELECT seen AS text FROM PageText WHERE pageId = ?").get(pageId);
  return row ? unpackLines(row.text) : [];
}
