import { deflateSync, inflateSync } from "node:zlib";
import { LIMITS } from "../../base/limits";
import { repeatUntilDone } from "../../store/database/repeat";
import { sql } from "../../store/database/sql";
import type { Answer, Result } from "../adapters/answers";
import type { Exchange, RecordingClient } from "../adapters/recording-client";
import type { EngineKind } from "../engines/kinds";
import { type Engine, findEngine } from "../engines/lookup";
import type { Subject } from "./subjects";

export interface ReceiptRow {
  id: number;
  siteId: number;
  at: number;
  kind: EngineKind;
  engineName: string;
  actorName: string;
  subject: Subject;
  url: string;
  count: number;
  result: Result;
  status: number | null;
  meaning: string;
  remedy: string;
}

export interface Receipt extends ReceiptRow {
  exchanges: Exchange[];
  urls: string[];
}

export interface Attempt {
  engine: Engine;
  actorName: string;
  subject: Subject;
  urls: string[];
  version: number | null;
  answer: Answer;
}

export const RECEIPT_COLUMNS = `r.id, r.siteId, r.at, r.kind, r.engineName, r.actorName, r.subject, r.url, r.count,
  r.result, r.status, r.meaning, r.remedy`;

/** Does the slow part at once, and returns the insert, which belongs inside `write` and gives the receipt's id. */
export function prepareReceipt(
  { engine, actorName, subject, urls, version, answer }: Attempt,
  http: RecordingClient,
): () => number {
  const exchanges = http.take();
  const row = {
    ...{ siteId: engine.siteId, kind: engine.kind, engineName: engine.name, at: Date.now(), actorName, subject },
    ...{ url: urls[0] ?? "", count: urls.length, version, result: answer.result },
    status: exchanges.at(-1)?.status ?? null,
    meaning: answer.meaning,
    remedy: answer.remedy,
    exchanges: JSON.stringify(exchanges),
    urls: deflateSync(urls.join("\n")),
  };
  const names = ["engineId", ...Object.keys(row)];
  const insert = sql(
    `INSERT INTO Receipt (${names.join(", ")}) VALUES (${names.map((name) => `@${name}`).join(", ")})`,
  );
  // The engine may have been removed while it was answering.
  return () =>
    Number(insert.run({ ...row, engineId: findEngine(engine.siteId, engine.id)?.id ?? null }).lastInsertRowid);
}

export async function getReceipt(siteId: number, id: number): Promise<Receipt | undefined> {
  const row = sql<ReceiptRow & { exchanges: string; urls: Buffer }>(
    `SELECT ${RECEIPT_COLUMNS}, exchanges, urls FROM Receipt r WHERE siteId = ? AND id = ?`,
  ).get(siteId, id);
  if (!row) return undefined;
  const urls = row.count === 0 ? [] : inflateSync(row.urls).toString().split("\n");
  return { ...row, exchanges: JSON.parse(row.exchanges) as Exchange[], urls };
}

/** Newest first. */
export async function latestReceipts(siteIds: number[], limit: number): Promise<ReceiptRow[]> {
  const query = sql<ReceiptRow>(`SELECT ${RECEIPT_COLUMNS} FROM Receipt r WHERE siteId = ? ORDER BY id DESC LIMIT ?`);
  return siteIds
    .flatMap((siteId) => query.all(siteId, limit))
    .sort((a, b) => b.id - a.id)
    .slice(0, limit);
}

/** A few at a time, since one receipt can take 10,000 rows about pages with it. */
export async function pruneReceipts(): Promise<void> {
  const before = Date.now() - LIMITS.historyKept;
  const statements = [
    "DELETE FROM Receipt WHERE id IN (SELECT id FROM Receipt WHERE at < ? AND count > 50 LIMIT 1)",
    "DELETE FROM Receipt WHERE id IN (SELECT id FROM Receipt WHERE at < ? LIMIT 200)",
    "DELETE FROM Inspection WHERE id IN (SELECT id FROM Inspection WHERE at < ? LIMIT 2000)",
  ];
  for (const statement of statements) await repeatUntilDone(statement, before);
}
