import * as z from "zod";
import { LIMITS } from "../../base/limits";
import { sql } from "../../store/database/sql";
import { hints } from "./hints";

export const ruleInput = z.object({
  pattern: z.string().trim().min(1, "Type a pattern, such as /tag/*.").max(LIMITS.urlLength),
  action: z.enum(["exclude", "include", "skip", "hint"]),
  changefreq: hints.shape.changefreq.default(null),
  priority: hints.shape.priority.default(null),
  note: hints.shape.note.default(null),
});
export type RuleInput = z.input<typeof ruleInput>;
export type RuleFields = z.output<typeof ruleInput>;

export const storedRule = ruleInput.extend({ id: z.int(), pattern: z.string() });
export type StoredRule = z.output<typeof storedRule>;

/** In order: of the rules that match a URL, the first to speak on a matter decides it. */
export function listRules(siteId: number): StoredRule[] {
  return sql<StoredRule>(
    "SELECT id, pattern, action, changefreq, priority, note FROM Rule WHERE siteId = ? ORDER BY position, id",
  ).all(siteId);
}

/** Inside `write`: makes these the site's rules, and returns their ids. Those without one are given one. */
export function storeRules(siteId: number, rules: (RuleFields & { id?: number })[]): number[] {
  sql("DELETE FROM Rule WHERE siteId = ?").run(siteId);
  const insert = sql(
    "INSERT INTO Rule (id, siteId, position, pattern, action, changefreq, priority, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
  );
  return rules.map(({ id, pattern, action, changefreq, priority, note }, position) =>
    Number(insert.run(id ?? null, siteId, position, pattern, action, changefreq, priority, note).lastInsertRowid),
  );
}

export function removesUrls({ action }: Pick<RuleFields, "action">): boolean {
  return action === "exclude" || action === "skip";
}
