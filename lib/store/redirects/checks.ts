import type { NamedProblem } from "../../base/errors";
import { purge } from "../database/purge";
import { sql } from "../database/sql";
import type { RefusedLine } from "../pages/imports";

export type OldUrlSource =
  | { kind: "version"; number: number }
  | { kind: "sitemap"; url: string }
  | { kind: "list"; name: string }
  | { kind: "clicks" };

/** What became of the source's lines. */
export interface Intake {
  /** The site's public origin at the time. */
  siteOrigin: string;
  /** The origins, other than the site's own, that its URLs are on. */
  formerOrigins: string[];
  skipped: number;
  firstSkipped: RefusedLine[];
}

export interface MigrationCheck {
  id: number;
  siteId: number;
  source: OldUrlSource;
  samePath: boolean;
  intake: Intake | null;
  createdAt: number;
  finishedAt: number | null;
  problem: NamedProblem | null;
}

type Row = Omit<MigrationCheck, "source" | "samePath" | "intake" | "problem"> & {
  source: string;
  samePath: number;
  intake: string | null;
  problem: string | null;
};

function toCheck(row: Row): MigrationCheck {
  const [source, intake, problem] = [row.source, row.intake, row.problem].map((json) => JSON.parse(json ?? "null"));
  return { ...row, source, intake, problem, samePath: Boolean(row.samePath) };
}

export function findCheck(siteId: number, id: number): MigrationCheck | undefined {
  const row = sql<Row>("SELECT * FROM MigrationCheck WHERE siteId = ? AND id = ?").get(siteId, id);
  return row && toCheck(row);
}

/** Newest first. */
export function listChecks(siteId: number): MigrationCheck[] {
  return sql<Row>("SELECT * FROM MigrationCheck WHERE siteId = ? ORDER BY id DESC").all(siteId).map(toCheck);
}

export function purgeCheck(id: number): Promise<void> {
  return purge("MigrationCheck", "id", id);
}

// The rest are called inside `write`.

export function insertCheck(siteId: number, source: OldUrlSource, samePath: boolean): number {
  const insert = sql("INSERT INTO MigrationCheck (siteId, source, samePath, createdAt) VALUES (?, ?, ?, ?)");
  return Number(insert.run(siteId, JSON.stringify(source), Number(samePath), Date.now()).lastInsertRowid);
}

export function saveIntake(id: number, intake: Intake): void {
  sql("UPDATE MigrationCheck SET intake = ? WHERE id = ?").run(JSON.stringify(intake), id);
}

/** With neither value, the check is unfinished and nothing is known against it. */
export function saveEnding(id: number, { finishedAt, problem }: { finishedAt?: number; problem?: NamedProblem }): void {
  const update = sql("UPDATE MigrationCheck SET finishedAt = ?, problem = ? WHERE id = ?");
  update.run(finishedAt ?? null, problem ? JSON.stringify(problem) : null, id);
}
