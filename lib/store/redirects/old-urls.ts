import { sql } from "../database/sql";
import { containing } from "../pages/list/conditions";

export type Outcome = "permanent" | "unchanged" | "chain" | "temporary" | "home" | "unlisted" | "lost" | "unknown";

/** One URL on the way. It has no status if it was not asked for, or gave no answer. */
export interface Step {
  url: string;
  status?: number;
}

export interface Finding {
  outcome: Outcome;
  steps: Step[];
  detail: string | null;
  suggestion: string | null;
  suggestedFor: string | null;
}

export interface NewOldUrl {
  url: string;
  title: string;
  pageId: number | null;
}

export interface OldUrl extends NewOldUrl, Omit<Finding, "outcome"> {
  id: number;
  outcome: Outcome | null;
  checkedAt: number | null;
  target: string | null;
  rejected: boolean;
}

export type Review = "suggested" | "accepted" | "rejected" | "none";

export interface OldUrlFilter {
  status?: Outcome;
  review?: Review;
  s?: string;
}

type Row = Omit<OldUrl, "steps" | "rejected"> & { steps: string | null; rejected: number };

const BATCH = 500;
const REVIEWS: Record<Review, string> = {
  suggested: "target IS NULL AND NOT rejected AND suggestion IS NOT NULL",
  accepted: "target IS NOT NULL",
  rejected: "rejected",
  none: "target IS NULL AND suggestion IS NULL AND outcome IN ('lost', 'home')",
};

function select(rest: string, ...values: unknown[]): OldUrl[] {
  const rows = sql<Row>(`SELECT * FROM OldUrl WHERE ${rest}`).all(...values);
  return rows.map((row) => ({ ...row, steps: JSON.parse(row.steps ?? "[]"), rejected: Boolean(row.rejected) }));
}

function matching(checkId: number, { status, review, s }: OldUrlFilter): [condition: string, ...values: unknown[]] {
  const search = containing(s, "url");
  const parts = ["checkId = ?", status && "outcome = ?", review && REVIEWS[review], search?.text];
  return [parts.filter(Boolean).join(" AND "), checkId, ...(status ? [status] : []), ...(search?.values ?? [])];
}

export function countOldUrls(checkId: number, filter: OldUrlFilter = {}): number {
  const [condition, ...values] = matching(checkId, filter);
  return (
    sql<number>(`SELECT count(*) FROM OldUrl WHERE ${condition}`)
      .pluck()
      .get(...values) ?? 0
  );
}

export function countOutcomes(checkId: number): Partial<Record<Outcome | "waiting", number>> {
  const rows = sql<{ outcome: Outcome | null; count: number }>(
    "SELECT outcome, count(*) AS count FROM OldUrl WHERE checkId = ? GROUP BY outcome",
  ).all(checkId);
  return Object.fromEntries(rows.map(({ outcome, count }) => [outcome ?? "waiting", count]));
}

export function listOldUrls(
  checkId: number,
  filter: OldUrlFilter,
  { skip, take }: { skip: number; take: number },
): OldUrl[] {
  const [condition, ...values] = matching(checkId, filter);
  return select(`${condition} ORDER BY id LIMIT ? OFFSET ?`, ...values, take, skip);
}

export function oldUrlsAfter(checkId: number, filter: OldUrlFilter, id: number): OldUrl[] {
  const [condition, ...values] = matching(checkId, filter);
  return select(`${condition} AND id > ? ORDER BY id LIMIT ${BATCH}`, ...values, id);
}

export function waitingUrlsAfter(checkId: number, id: number): OldUrl[] {
  return select(`checkId = ? AND outcome IS NULL AND id > ? ORDER BY id LIMIT ${BATCH}`, checkId, id);
}

export function oldUrlsWithIds(checkId: number, ids: number[]): OldUrl[] {
  return select("+checkId = ? AND id IN (SELECT value FROM json_each(?))", checkId, JSON.stringify(ids));
}

export function acceptedTarget(checkId: number, url: string): string | undefined {
  return (
    sql<string | null>("SELECT target FROM OldUrl WHERE checkId = ? AND url = ?").pluck().get(checkId, url) ?? undefined
  );
}

/** Whether the list holds this URL with some query added. */
export function hasOldUrlWithQuery(checkId: number, url: string): boolean {
  const query = sql("SELECT 1 FROM OldUrl WHERE checkId = @checkId AND url > @url || '?' AND url < @url || '@'");
  return query.get({ checkId, url }) !== undefined;
}

// The rest are called inside `write`.

/** A URL that the check has already is passed over. */
export function insertOldUrl(checkId: number, { url, title, pageId }: NewOldUrl): void {
  sql("INSERT OR IGNORE INTO OldUrl (checkId, url, title, pageId) VALUES (?, ?, ?, ?)").run(
    checkId,
    url,
    title,
    pageId,
  );
}

export function saveFinding(id: number, finding: Finding): void {
  sql(
    `UPDATE OldUrl SET outcome = @outcome, steps = @steps, detail = @detail, checkedAt = @now, suggestion = @suggestion,
       suggestedFor = @suggestedFor WHERE id = @id`,
  ).run({ ...finding, steps: JSON.stringify(finding.steps), now: Date.now(), id });
}

export function forgetFinding(id: number): void {
  sql(
    `UPDATE OldUrl SET outcome = NULL, steps = NULL, detail = NULL, checkedAt = NULL, suggestion = NULL,
       suggestedFor = NULL WHERE id = ?`,
  ).run(id);
}

export function saveSuggestion(id: number, path: string, suggestedFor: string): void {
  sql("UPDATE OldUrl SET suggestion = ?, suggestedFor = ? WHERE id = ?").run(path, suggestedFor, id);
}

export function saveDecision(id: number, { target, rejected }: Pick<OldUrl, "target" | "rejected">): void {
  sql("UPDATE OldUrl SET target = ?, rejected = ? WHERE id = ?").run(target, Number(rejected), id);
}
