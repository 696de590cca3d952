import { escapePath } from "../../urls/identity";
import { sql } from "../database/sql";
import { RECEIPT_ROW, type ReceiptRow, type Subject } from "./receipts";

// Prepared statements, because a search reads every path of the site, and Prisma's LIKE takes a URL's % as a wildcard.

export const RECEIPT_GROUPS = ["accepted", "retry", "refused"] as const;
type ReceiptGroup = (typeof RECEIPT_GROUPS)[number];

interface ReceiptQuery {
  status?: ReceiptGroup;
  /** A kind of engine. */
  engine?: string;
  subject?: Subject;
  /** Part of a file's address, or of the path of a page that was sent. */
  s?: string;
  oldestFirst?: boolean;
  skip: number;
  take: number;
}

const GROUP = "CASE WHEN r.result IN ('retry', 'refused') THEN r.result ELSE 'accepted' END";

const MATCHES = `r.siteId = @siteId AND (@engine IS NULL OR r.kind = @engine) AND (@subject IS NULL OR r.subject = @subject)
  AND (@text IS NULL OR instr(lower(r.url), lower(@text)) OR r.id IN (
    SELECT s.receiptId FROM Page p CROSS JOIN SubmittedUrl s ON s.pageId = p.id
    WHERE @text IS NOT NULL AND p.siteId = @siteId AND instr(lower(p.path), lower(@path))))`;

/** The counts are for every result, within the other filters. */
export function listReceipts(
  siteId: number,
  { status, engine, subject, s, oldestFirst, skip, take }: ReceiptQuery,
): { rows: ReceiptRow[]; total: number; counts: Record<ReceiptGroup | "all", number> } {
  const text = s?.trim() ? escapePath(s.trim()) : null;
  const path = text?.replace(/^https?:\/\/[^/]+/, "") ?? null;
  const filters = { siteId, engine: engine ?? null, subject: subject ?? null, text, path };
  const counts = { all: 0, accepted: 0, retry: 0, refused: 0 };
  const groups = sql<{ name: ReceiptGroup; count: number }>(
    `SELECT ${GROUP} AS name, count(*) AS count FROM Receipt r WHERE ${MATCHES} GROUP BY 1`,
  );
  for (const { name, count } of groups.all(filters)) {
    counts[name] = count;
    counts.all += count;
  }
  const rows = sql<ReceiptRow>(
    `SELECT ${Object.keys(RECEIPT_ROW).join(", ")} FROM Receipt r
     WHERE ${MATCHES} AND (@status IS NULL OR ${GROUP} = @status)
     ORDER BY r.id ${oldestFirst ? "ASC" : "DESC"} LIMIT @take OFFSET @skip`,
  ).all({ ...filters, status: status ?? null, skip, take });
  return { rows, total: counts[status ?? "all"], counts };
}
