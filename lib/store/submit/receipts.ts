import { deflateSync, inflateSync } from "node:zlib";
import { db } from "../database/prisma";
import { repeatUntilDone } from "../database/repeat";
import { sql } from "../database/sql";
import type { Change } from "./pages";

export type Result = "received" | "pending" | "known" | "passed" | "retry" | "refused";
export type Subject = "pages" | "sitemap" | "feed" | "withdrawal" | "test";

export const FAILED_RESULTS: Result[] = ["retry", "refused"];

/** A request and its answer as a receipt keeps them: cut short, and with secrets hidden. */
export interface Exchange {
  request: string;
  /** Both are missing when no answer came. */
  status?: number;
  answer?: string;
}

export interface ReceiptRow {
  id: number;
  siteId: number;
  at: number;
  kind: string;
  engineName: string;
  actorName: string;
  subject: Subject;
  /** The first of `count`. */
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

export interface NewReceipt extends Omit<Receipt, "id" | "url" | "count"> {
  engineId: number;
  version: number | null;
}

/** For this folder's queries. */
export const RECEIPT_ROW = {
  ...{ id: true, siteId: true, at: true, kind: true, engineName: true, actorName: true, subject: true },
  ...{ url: true, count: true, result: true, status: true, meaning: true, remedy: true },
} as const;

/** Compresses at once, outside any transaction. Call the result inside `write`: it inserts, and returns the id. */
export function prepareReceiptInsert({ urls, exchanges, ...receipt }: NewReceipt): () => number {
  const row = {
    ...receipt,
    url: urls[0] ?? "",
    count: urls.length,
    exchanges: JSON.stringify(exchanges),
    urls: deflateSync(urls.join("\n")),
  };
  // The engine may have been removed while it was answering, and the receipt is then kept without it.
  const insert = sql(
    `INSERT INTO Receipt (siteId, engineId, kind, engineName, at, actorName, subject, url, count, version, result,
       status, meaning, remedy, exchanges, urls)
     VALUES (@siteId, (SELECT id FROM Engine WHERE id = @engineId), @kind, @engineName, @at, @actorName, @subject, @url,
       @count, @version, @result, @status, @meaning, @remedy, @exchanges, @urls)`,
  );
  return () => Number(insert.run(row).lastInsertRowid);
}

/** Call inside `write`. */
export function addSubmittedUrls(
  receiptId: number,
  pages: { pageId: number; change: Change; version: number | null }[],
): void {
  const insert = sql("INSERT OR IGNORE INTO SubmittedUrl (pageId, receiptId, change, version) VALUES (?, ?, ?, ?)");
  for (const { pageId, change, version } of pages) insert.run(pageId, receiptId, change, version);
}

export function wasSubmitted(engineId: number, pageId: number, version: number): boolean {
  const query = sql(
    `SELECT 1 FROM SubmittedUrl s CROSS JOIN Receipt r ON r.id = s.receiptId
     WHERE s.pageId = ? AND s.version = ? AND r.engineId = ?`,
  );
  return query.get(pageId, version, engineId) !== undefined;
}

export async function getReceipt(siteId: number, id: number): Promise<Receipt | undefined> {
  const select = { ...RECEIPT_ROW, exchanges: true, urls: true };
  const row = await db().receipt.findFirst({ where: { siteId, id }, select });
  if (!row) return undefined;
  const urls = row.count === 0 ? [] : inflateSync(row.urls).toString().split("\n");
  return { ...(row as ReceiptRow), exchanges: JSON.parse(row.exchanges) as Exchange[], urls };
}

/** Newest first. */
export async function latestReceipts(siteIds: number[], take: number): Promise<ReceiptRow[]> {
  // Prisma splits a long list of ids over several queries, which would lose the order and the limit.
  const latest: ReceiptRow[] = [];
  for (let start = 0; start < siteIds.length; start += 500) {
    const where = { siteId: { in: siteIds.slice(start, start + 500) } };
    const rows = await db().receipt.findMany({ where, select: RECEIPT_ROW, orderBy: { id: "desc" }, take });
    latest.push(...(rows as ReceiptRow[]));
  }
  return latest.sort((a, b) => b.id - a.id).slice(0, take);
}

/** The receipts that accepted a page, newest first. */
export async function receiptsForPage(
  siteId: number,
  pageId: number,
  take: number,
): Promise<(ReceiptRow & { change: Change })[]> {
  const submitted = await db().submittedUrl.findMany({
    where: { pageId },
    select: { change: true, receipt: { select: RECEIPT_ROW } },
    orderBy: { receiptId: "desc" },
    take,
  });
  return submitted
    .filter(({ receipt }) => receipt.siteId === siteId)
    .map(({ change, receipt }) => ({ ...(receipt as ReceiptRow), change: change as Change }));
}

/** Each engine's first acceptance of a sitemap, from a version on. */
export async function firstReceiptsForSitemap(siteId: number, url: string, fromVersion: number): Promise<ReceiptRow[]> {
  const firsts = await db().receipt.groupBy({
    by: "engineName",
    where: { siteId, subject: "sitemap", url, version: { gte: fromVersion }, result: { notIn: FAILED_RESULTS } },
    _min: { id: true },
  });
  const where = { id: { in: firsts.flatMap(({ _min }) => _min.id ?? []) } };
  return (await db().receipt.findMany({ where, select: RECEIPT_ROW })) as ReceiptRow[];
}

/** Large ones go singly, since each takes up to 10,000 submitted URLs with it. */
export async function deleteReceiptsBefore(time: number): Promise<void> {
  for (const some of ["AND count > 50 LIMIT 1", "LIMIT 200"]) {
    await repeatUntilDone(`DELETE FROM Receipt WHERE id IN (SELECT id FROM Receipt WHERE at < ? ${some})`, time);
  }
}
