import { rebase } from "../changes/compare";
import { packLines, unpackLines } from "../changes/text";
import type { PageContent } from "../inspect/types";
import { packHashes, unpackHashes } from "../store/database/packed";
import { sql } from "../store/database/sql";
import type { Readers } from "./readers";

interface Stored {
  blocks: Buffer;
  baseline: Buffer | null;
  baselineAt: number | null;
  revision: number | null;
  readerId: number | null;
  fetchedAt: number | null;
}

function storeFirst(pageId: number, content: PageContent, links: Buffer, blocks: Buffer): boolean {
  const { title, description, excerpt, language, media, alternates, text } = content;
  const { changes } = sql(
    `INSERT OR IGNORE INTO Content (pageId, seenTitle, description, excerpt, language, media, alternates, links, blocks)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  ).run(pageId, title, description, excerpt, language, media, alternates, links, blocks);
  if (changes > 0 && text) sql("INSERT INTO PageText (pageId, seen) VALUES (?, ?)").run(pageId, text);
  return changes > 0;
}

function storeText(pageId: number, text: Uint8Array | undefined): void {
  if (!text) sql("DELETE FROM PageText WHERE pageId = ?").run(pageId);
  else
    sql("INSERT INTO PageText (pageId, seen) VALUES (?, ?) ON CONFLICT DO UPDATE SET seen = excluded.seen").run(
      pageId,
      text,
    );
}

/** Makes what was seen until now the baseline, for settling to compare the new reading with. */
function keepBaseline(pageId: number, stored: Stored): void {
  sql("UPDATE Content SET baseline = blocks, baselineAt = coalesce(baselineAt, ?) WHERE pageId = ?").run(
    stored.fetchedAt,
    pageId,
  );
  sql("UPDATE PageText SET baseline = seen WHERE pageId = ?").run(pageId);
}

/** Blocks that were read in another way can't be compared with these, so a baseline is made from these. */
function restartBaseline(
  pageId: number,
  stored: Stored,
  { blocks, formerBlocks = [], text, excerpt }: PageContent,
): void {
  const old = unpackHashes(stored.baseline ?? stored.blocks);
  const baseline = rebase(old, formerBlocks, { blocks, lines: text && unpackLines(text) });
  sql("UPDATE Content SET baseline = ?, baselineAt = ?, published = NULL, excerpt = ? WHERE pageId = ?").run(
    packHashes(baseline.blocks),
    stored.fetchedAt,
    excerpt,
    pageId,
  );
  sql("UPDATE PageText SET baseline = ? WHERE pageId = ?").run(
    baseline.lines ? packLines(baseline.lines) : null,
    pageId,
  );
}

/** A page that goes away keeps its content, and the time of it: the site's frame may change many times meanwhile. */
export function shelveContent(pageId: number): void {
  sql(
    "UPDATE Content SET baselineAt = (SELECT fetchedAt FROM Page WHERE id = pageId) WHERE pageId = ? AND baselineAt IS NULL",
  ).run(pageId);
}

/** Stores what was read from a page, before its Page row is updated. Returns whether settling has to look at it. */
export function storeContent(
  { id: pageId, path }: { id: number; path: string },
  content: PageContent,
  links: Buffer,
  readers: Readers,
): boolean {
  const blocks = packHashes(content.blocks);
  if (storeFirst(pageId, content, links, blocks)) return true;
  const stored = sql<Stored>(
    "SELECT c.blocks, c.baseline, c.baselineAt, p.revision, p.readerId, p.fetchedAt FROM Content c JOIN Page p ON p.id = c.pageId WHERE p.id = ?",
  ).get(pageId);
  if (!stored) return false;

  const differs = !blocks.equals(stored.blocks);
  const comparable = readers.isComparable(path, stored.readerId);
  if (differs && comparable && stored.revision !== null && !stored.baseline) keepBaseline(pageId, stored);
  if (differs) storeText(pageId, content.text);
  if (!comparable && stored.revision !== null) restartBaseline(pageId, stored, content);
  const { title, description, excerpt, language, media, alternates } = content;
  sql(
    `UPDATE Content SET seenTitle = ?, description = ?, seenExcerpt = ?, language = ?, media = ?, alternates = ?, links = ?, blocks = ?
     WHERE pageId = ?`,
  ).run(title, description, excerpt, language, media, alternates, links, blocks, pageId);
  return differs || !comparable || stored.revision === null || stored.baselineAt !== null;
}
