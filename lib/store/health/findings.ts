import { sql } from "../database/sql";

/** A page that fails a check. */
export interface Finding {
  pageId: number;
  topic: string;
  reason: string;
  detail: string;
}

export interface FindingRow extends Omit<Finding, "topic"> {
  id: number;
  path: string;
  title: string;
}

/** Of the pages whose ids are above `after`, up to and including `upTo`. */
export function findingsBetween(siteId: number, after: number, upTo: number): Finding[] {
  return sql<Finding>(
    "SELECT pageId, topic, reason, detail FROM Finding WHERE siteId = ? AND pageId > ? AND pageId <= ?",
  ).all(siteId, after, upTo);
}

/** Call inside `write`. */
export function replaceFindings(siteId: number, removed: Finding[], added: Finding[]): void {
  const remove = sql("DELETE FROM Finding WHERE siteId = ? AND pageId = ? AND topic = ?");
  const insert = sql("INSERT OR REPLACE INTO Finding (siteId, pageId, topic, reason, detail) VALUES (?, ?, ?, ?, ?)");
  for (const { pageId, topic } of removed) remove.run(siteId, pageId, topic);
  for (const { pageId, topic, reason, detail } of added) insert.run(siteId, pageId, topic, reason, detail);
}

export function findingRows(
  siteId: number,
  filter: { topic: string; reason: string; skip: number; take: number },
): FindingRow[] {
  // The inner query skips rows in the index alone, so a late page of the list is as quick as the first.
  return sql<FindingRow>(
    `SELECT p.id, f.pageId, p.path, p.title, f.reason, f.detail
     FROM (SELECT pageId FROM Finding WHERE siteId = :siteId AND topic = :topic AND reason = :reason
       ORDER BY pageId LIMIT :take OFFSET :skip) shown
     CROSS JOIN Finding f ON f.siteId = :siteId AND f.pageId = shown.pageId AND f.topic = :topic
     CROSS JOIN Page p ON p.id = f.pageId`,
  ).all({ siteId, ...filter });
}
