import { AppError, type NamedProblem } from "../base/errors";
import type { Crawl as CrawlRow } from "../generated/prisma/client";
import type { Site } from "../sites/site";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import type { CrawlNote } from "./notes";
import type { Reach } from "./reach";

export type CrawlRequest = { kind: "full" } | { kind: "quick"; paths: string[]; discover?: boolean };
export type CutShortBy = "stopped" | "max-pages" | "budget" | "url-limit" | "challenge";

/** What a resumed crawl needs besides the pages' own marks. */
export interface CrawlProgress {
  /** What a quick check was asked for. */
  paths?: string[];
  discover?: boolean;
  /** The last known page that was rechecked, after which the next crawl on a budget goes on. */
  rotation?: number;
  /** The site refused robots.txt, which had rules before. */
  robotsRefused?: true;
  /** The time that this crawl gives to what it found changed. */
  settledAt?: number;
}

export interface Crawl
  extends Omit<CrawlRow, "kind" | "state" | "phase" | "progress" | "cutShortBy" | "reach" | "problem" | "notes"> {
  kind: CrawlRequest["kind"];
  state: "running" | "paused" | "finished" | "failed";
  phase: "start" | "sources" | "fetch" | "settle" | "done";
  progress: CrawlProgress;
  cutShortBy: CutShortBy | null;
  reach: Reach | null;
  problem: NamedProblem | null;
  notes: CrawlNote[];
}

/** A Crawl row, from Prisma or a prepared statement, with its JSON read. */
export function readCrawl(row: CrawlRow): Crawl {
  return {
    ...row,
    complete: Boolean(row.complete),
    progress: JSON.parse(row.progress),
    reach: JSON.parse(row.reach ?? "null"),
    problem: JSON.parse(row.problem ?? "null"),
    notes: JSON.parse(row.notes),
  } as Crawl;
}

export function getCrawl(id: number): Crawl {
  const row = sql<CrawlRow>("SELECT * FROM Crawl WHERE id = ?").get(id);
  if (row) return readCrawl(row);
  throw new AppError("no-such-crawl", { message: "That crawl is no longer here.", remedy: "Start a new one." });
}

/** The site's latest full crawl that ran to its end; with `complete`, the latest that dealt with every URL. */
export function lastFinishedCrawl(siteId: number, { complete = false } = {}): Crawl | undefined {
  const row = sql<CrawlRow>(
    `SELECT * FROM Crawl WHERE siteId = ? AND kind = 'full' AND state = 'finished' AND complete >= ?
     ORDER BY id DESC LIMIT 1`,
  ).get(siteId, Number(complete));
  return row && readCrawl(row);
}

/** Records a crawl for `runCrawl`. A site has one full crawl at a time, so an unfinished one is returned instead. */
export function beginCrawl(site: Site, { kind, ...progress }: CrawlRequest): Promise<number> {
  return write(() => {
    const unfinished = sql<number>(
      "SELECT id FROM Crawl WHERE siteId = ? AND kind = 'full' AND state IN ('running', 'paused')",
    )
      .pluck()
      .get(site.id);
    if (kind === "full" && unfinished !== undefined) return unfinished;
    const insert = sql("INSERT INTO Crawl (siteId, kind, progress, startedAt, updatedAt) VALUES (?, ?, ?, ?, ?)");
    return Number(insert.run(site.id, kind, JSON.stringify(progress), Date.now(), Date.now()).lastInsertRowid);
  });
}

/** A running crawl does so within a second. A paused one stops when it is next run. */
export async function askCrawlTo(crawlId: number, request: "pause" | "stop"): Promise<void> {
  const update = sql(
    "UPDATE Crawl SET request = :request WHERE id = :crawlId AND (state = 'running' OR (state = 'paused' AND :request = 'stop'))",
  );
  await write(() => update.run({ request, crawlId }));
}

export function pendingRequest(crawlId: number): string | null {
  // A crawl whose site was deleted has no row, and nothing left to do.
  const row = sql<{ request: string | null }>("SELECT request FROM Crawl WHERE id = ?").get(crawlId);
  return row ? row.request : "stop";
}

/** Call inside `write`. The editors' request is theirs to write, and is cleared only when the crawl stops running. */
export function saveCrawl(crawl: Crawl): void {
  const json = (value: unknown): string | null => (value === null ? null : JSON.stringify(value));
  crawl.updatedAt = Date.now();
  sql(
    `UPDATE Crawl SET state = :state, phase = :phase, progress = :progress, complete = :complete, reach = :reach,
       cutShortBy = :cutShortBy, updatedAt = :updatedAt, finishedAt = :finishedAt, problem = :problem, notes = :notes,
       found = :found, fetched = :fetched, listed = :listed, errors = :errors, rate = :rate, added = :added,
       changed = :changed, removed = :removed,
       request = iif(:state = 'running' OR (:state = 'paused' AND request = 'stop'), request, NULL)
     WHERE id = :id`,
  ).run({
    ...crawl,
    complete: Number(crawl.complete),
    progress: json(crawl.progress),
    reach: json(crawl.reach),
    problem: json(crawl.problem),
    notes: json(crawl.notes),
  });
}
