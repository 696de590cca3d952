import type { ReportMail as ReportMailRow, ReportRecipient } from "../../generated/prisma/client";
import { sql } from "../database/sql";

/** By count and not by age, so that a clock that runs ahead forgets nothing. */
const MONTHS_KEPT = 12;

export type { ReportRecipient };

export interface ReportMail extends ReportMailRow {
  state: "sending" | "sent" | "unknown";
}

export type MailKey = Pick<ReportMail, "siteId" | "month" | "address">;

const MATCHES = "siteId = @siteId AND month = @month AND address = @address";

export function reportRecipients(siteId: number): ReportRecipient[] {
  return sql<ReportRecipient>("SELECT * FROM ReportRecipient WHERE siteId = ? ORDER BY address").all(siteId);
}

export function siteIdsWithRecipients(): number[] {
  return sql<number>("SELECT DISTINCT siteId FROM ReportRecipient").pluck().all();
}

export function findReportMail(key: MailKey): ReportMail | undefined {
  return sql<ReportMail>(`SELECT * FROM ReportMail WHERE ${MATCHES}`).get(key);
}

export function lastSentReport(siteId: number, address: string): ReportMail | undefined {
  return sql<ReportMail>(
    "SELECT * FROM ReportMail WHERE siteId = ? AND address = ? AND state = 'sent' ORDER BY at DESC, month DESC LIMIT 1",
  ).get(siteId, address);
}

// The rest are called inside `write`.

/** Those who stay keep the time at which they were added. */
export function setReportRecipients(siteId: number, list: string[]): void {
  const values = { siteId, addresses: JSON.stringify(list) };
  sql(
    "DELETE FROM ReportRecipient WHERE siteId = @siteId AND address NOT IN (SELECT value FROM json_each(@addresses))",
  ).run(values);
  sql(
    "INSERT OR IGNORE INTO ReportRecipient (siteId, address, addedAt) SELECT @siteId, value, @now FROM json_each(@addresses)",
  ).run({ ...values, now: Date.now() });
}

export function saveReportMail(key: MailKey, state: ReportMail["state"]): void {
  sql(
    `INSERT OR REPLACE INTO ReportMail (siteId, month, address, state, at)
     SELECT id, @month, @address, @state, @at FROM Site WHERE id = @siteId`,
  ).run({ ...key, state, at: Date.now() });
  sql(
    `DELETE FROM ReportMail WHERE siteId = @siteId AND month NOT IN
       (SELECT month FROM ReportMail WHERE siteId = @siteId GROUP BY month ORDER BY max(rowid) DESC LIMIT ${MONTHS_KEPT})`,
  ).run({ siteId: key.siteId });
}

export function deleteReportMail(key: MailKey): void {
  sql(`DELETE FROM ReportMail WHERE ${MATCHES}`).run(key);
}
