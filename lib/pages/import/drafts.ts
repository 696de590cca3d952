import { DAY } from "../../base/clock";
import { AppError } from "../../base/errors";
import { packLines, unpackLines } from "../../changes/text";
import { sql } from "../../store/database/sql";
import { write } from "../../store/transaction";
import type { Purpose, Refusal, Review } from "./review";

export interface ImportPreview {
  /** The file's name, or empty for pasted text. */
  name: string;
  taken: number;
  unknown: number;
  refused: number;
  firstTaken: string[];
  firstRefused: Refusal[];
}

export interface Draft extends ImportPreview {
  id: number;
  purpose: Purpose;
  applied: boolean;
}

const KEPT = 7 * DAY;
const TAKEN_SHOWN = 20;
const REFUSED_SHOWN = 200;

/** Keeps a reviewed list until the editor confirms it, and returns its id. */
export function saveDraft(siteId: number, purpose: Purpose, name: string, review: Review): Promise<number> {
  const { taken, refused, unknown } = review;
  const preview: ImportPreview = {
    name,
    taken: taken.length,
    unknown,
    refused: refused.length,
    firstTaken: taken.slice(0, TAKEN_SHOWN),
    firstRefused: refused.slice(0, REFUSED_SHOWN),
  };
  const lists = [packLines(taken), packLines(refused.map((line) => JSON.stringify(line)))];
  const insert = sql(
    "INSERT INTO UrlImport (siteId, createdAt, purpose, preview, taken, refused) VALUES (?, ?, ?, ?, ?, ?)",
  );
  return write(() =>
    Number(insert.run(siteId, Date.now(), purpose, JSON.stringify(preview), ...lists).lastInsertRowid),
  );
}

function columnsOf<Row>(siteId: number, id: number, columns: string): Row {
  const row = sql<Row>(`SELECT ${columns} FROM UrlImport WHERE id = ? AND siteId = ?`).get(id, siteId);
  if (row) return row;
  throw new AppError("no-such-import", {
    message: "That list is no longer here.",
    remedy: "Paste or upload it again.",
  });
}

export function getDraft(siteId: number, id: number): Draft {
  const row = columnsOf<{ purpose: Purpose; preview: string; applied: number }>(
    siteId,
    id,
    "purpose, preview, applied",
  );
  return { ...(JSON.parse(row.preview) as ImportPreview), id, purpose: row.purpose, applied: Boolean(row.applied) };
}

function linesOf(siteId: number, id: number, column: "taken" | "refused"): string[] {
  return unpackLines(columnsOf<{ lines: Buffer }>(siteId, id, `${column} AS lines`).lines).filter(
    (line) => line !== "",
  );
}

export function takenPaths(siteId: number, id: number): string[] {
  return linesOf(siteId, id, "taken");
}

export function* refusedLines(siteId: number, id: number): Generator<Refusal> {
  for (const line of linesOf(siteId, id, "refused")) yield JSON.parse(line) as Refusal;
}

/** False if it was marked so already, as by a double click. */
export function markApplied(id: number, applied: boolean): Promise<boolean> {
  const mark = sql("UPDATE UrlImport SET applied = ? WHERE id = ? AND applied <> ?");
  return write(() => mark.run(Number(applied), id, Number(applied)).changes > 0);
}

export async function pruneDrafts(): Promise<void> {
  await write(() => sql("DELETE FROM UrlImport WHERE createdAt < ?").run(Date.now() - KEPT));
}
