import { sql } from "../database/sql";
import { batches } from "../transaction";

/** A site's pages with ids above `after`, up to `id`. */
export interface PageRange {
  siteId: number;
  after: number;
  id: number;
}

/** SQL for the pages `p` in a PageRange. */
export const IN_PAGE_RANGE = "p.siteId = @siteId AND p.id > @after AND p.id <= @id";

/** Ranges that each hold `size` of the pages that meet an SQL condition, with a pause for other work after each. */
export async function* pageRanges(siteId: number, condition: string, size: number): AsyncGenerator<PageRange> {
  const next = sql<PageRange>(
    `SELECT @siteId AS siteId, @after AS after, max(id) AS id FROM
       (SELECT id FROM Page WHERE siteId = @siteId AND ${condition} AND id > @after ORDER BY id LIMIT ${size})
     HAVING count(*) > 0`,
  );
  for await (const ranges of batches((after) => next.all({ siteId, after }))) yield* ranges;
}
