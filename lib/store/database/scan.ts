import { letOthersIn } from "../transaction";
import { manyRows, sql } from "./sql";

export interface PageQuery {
  siteId: number;
  /** From the table `p`, and whatever `join` adds. It must include `p.id`. */
  columns: string;
  join?: string;
  where: string;
  values?: Record<string, number | string>;
  batch?: number;
}

// No statement looks at more pages than this, however few of them match.
const WINDOW = 20_000;

/** The next matching pages after an id, and the id to go on from. `more` is false at the site's last page. */
export function scanStep<Row extends { id: number }>(
  { siteId, columns, join = "", where, values, batch = 500 }: PageQuery,
  after: number,
): { rows: Row[]; cursor: number; more: boolean } {
  const last = sql<number | null>("SELECT max(id) FROM Page WHERE siteId = ?").pluck().get(siteId) ?? 0;
  const first = sql<number | null>("SELECT min(id) FROM Page WHERE siteId = ? AND id > ?").pluck().get(siteId, after);
  const end = Math.min((first ?? last) + WINDOW, last);
  const rows = manyRows<Row>(
    `SELECT ${columns} FROM Page p ${join}
     WHERE p.siteId = :siteId AND p.id > :after AND p.id <= :end AND (${where}) ORDER BY p.id LIMIT ${batch}`,
    { ...values, siteId, after, end },
  );
  const cursor = rows.length === batch ? (rows.at(-1)?.id ?? end) : Math.max(end, after);
  return { rows, cursor, more: cursor < last };
}

/** Walks a site's matching pages in batches, letting other work in between them. */
export async function* scanPages<Row extends { id: number }>(query: PageQuery): AsyncGenerator<Row[]> {
  for (let step = { rows: [] as Row[], cursor: 0, more: true }; step.more; ) {
    const started = performance.now();
    step = scanStep<Row>(query, step.cursor);
    if (step.rows.length > 0) yield step.rows;
    await letOthersIn(started);
  }
}
