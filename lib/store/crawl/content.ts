import type { PageTraits } from "../../extract/types";
import { toColumn } from "../database/columns";
import { packHashes, packIds, unpackHashes } from "../database/packed";
import { sql } from "../database/sql";

// What was read from a page. The writes are for use inside `write`.

/** A page's latest reading. `media` and `alternates` are JSON, and `text` is compressed. */
export interface SeenContent {
  title: string;
  description: string | null;
  excerpt: string | null;
  language: string | null;
  media: string | null;
  alternates: string | null;
  traits?: PageTraits;
  schemaTypes?: string;
  availability?: string;
  wordCount?: number;
  blocks: number[];
  text?: Uint8Array;
}

export interface StoredContent {
  blocks: number[];
  /** The blocks that the page's date belongs to, while they differ from those last seen. */
  baseline: number[] | null;
  baselineAt: number | null;
  revision: number | null;
  readProfileId: number | null;
  fetchedAt: number | null;
}

/** In the order in which both statements below name their columns. */
function valuesOf(content: SeenContent, links: number[]): unknown[] {
  return [
    content.title,
    content.description,
    content.excerpt,
    content.language,
    content.media,
    content.alternates,
    packIds(links),
    packHashes(content.blocks),
    toColumn(content.traits ?? null),
    content.schemaTypes ?? null,
    content.availability ?? null,
    content.wordCount ?? null,
  ];
}

/** Returns false, and writes nothing, if the page has content already. */
export function insertContent(pageId: number, content: SeenContent, links: number[]): boolean {
  const { changes } = sql(
    `INSERT OR IGNORE INTO Content (pageId, seenTitle, description, excerpt, language, media, alternates, links, blocks, traits,
       schemaTypes, availability, wordCount)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  ).run(pageId, ...valuesOf(content, links));
  if (changes > 0 && content.text) saveText(pageId, content.text);
  return changes > 0;
}

export function updateContent(pageId: number, content: SeenContent, links: number[]): void {
  sql(
    `UPDATE Content SET seenTitle = ?, description = ?, seenExcerpt = ?, language = ?, media = ?, alternates = ?, links = ?, blocks = ?, traits = ?,
       schemaTypes = ?, availability = ?, wordCount = ?
     WHERE pageId = ?`,
  ).run(...valuesOf(content, links), pageId);
}

export function findContent(pageId: number): StoredContent | undefined {
  const row = sql<Omit<StoredContent, "blocks" | "baseline"> & { blocks: Buffer; baseline: Buffer | null }>(
    `SELECT c.blocks, c.baseline, c.baselineAt, p.revision, p.readProfileId, p.fetchedAt
     FROM Content c JOIN Page p ON p.id = c.pageId WHERE p.id = ?`,
  ).get(pageId);
  return row && { ...row, blocks: unpackHashes(row.blocks), baseline: row.baseline && unpackHashes(row.baseline) };
}

/** What tells a page, as last read, from a password form in its place. */
export function passwordFacts(pageId: number): { passwordFields: number; excerpt: string } | undefined {
  return sql<{ passwordFields: number; excerpt: string }>(
    `SELECT coalesce(traits ->> 'passwordFields', 0) AS passwordFields, coalesce(seenExcerpt, excerpt, '') AS excerpt
     FROM Content WHERE pageId = ?`,
  ).get(pageId);
}

export function blocksOf(pageId: number): number[] {
  const blocks = sql<Buffer>("SELECT blocks FROM Content WHERE pageId = ?").pluck().get(pageId);
  return blocks ? unpackHashes(blocks) : [];
}

export function saveText(pageId: number, text: Uint8Array | undefined): void {
  if (!text) sql("DELETE FROM PageText WHERE pageId = ?").run(pageId);
  else
    sql("INSERT INTO PageText (pageId, seen) VALUES (?, ?) ON CONFLICT DO UPDATE SET seen = excluded.seen").run(
      pageId,
      text,
    );
}

/** Makes what was seen until now the baseline, for settling to compare the new reading with. */
export function keepAsBaseline(pageId: number, seenAt: number | null): void {
  sql("UPDATE Content SET baseline = blocks, baselineAt = coalesce(baselineAt, ?) WHERE pageId = ?").run(
    seenAt,
    pageId,
  );
  sql("UPDATE PageText SET baseline = seen WHERE pageId = ?").run(pageId);
}

/** Replaces the baseline, and forgets the published blocks, which can no longer be compared with it. */
export function replaceBaseline(
  pageId: number,
  baseline: { blocks: number[]; text: Uint8Array | null; seenAt: number | null; excerpt: string | null },
): void {
  sql("UPDATE Content SET baseline = ?, baselineAt = ?, published = NULL, excerpt = ? WHERE pageId = ?").run(
    packHashes(baseline.blocks),
    baseline.seenAt,
    baseline.excerpt,
    pageId,
  );
  sql("UPDATE PageText SET baseline = ? WHERE pageId = ?").run(baseline.text, pageId);
}

/**
 * A page that goes away keeps its content. This notes when that was last seen, so that on its return the site's
 * boilerplate of that time is not taken for an edit.
 */
export function markContentGone(pageId: number): void {
  sql(
    "UPDATE Content SET baselineAt = (SELECT fetchedAt FROM Page WHERE id = pageId) WHERE pageId = ? AND baselineAt IS NULL",
  ).run(pageId);
}
