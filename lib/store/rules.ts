import { parseStored } from "../base/fields";
import { ruleConditions } from "../listing/conditions";
import type { NewRule, StoredRule } from "../listing/rule-fields";
import { db } from "./database/prisma";
import { manyRows, sql } from "./database/sql";

const IN_ORDER = [{ position: "asc" }, { id: "asc" }] as const;

function fromRow(row: { conditions: string }): StoredRule {
  // Most rules have none, and each batch of verdicts reads every rule.
  const conditions = row.conditions === "{}" ? {} : parseStored(ruleConditions, JSON.parse(row.conditions));
  return { ...row, conditions } as StoredRule;
}

/** In order: of the rules that match a URL, the first to set something decides it. */
export async function listRules(siteId: number): Promise<StoredRule[]> {
  const omit = { siteId: true, position: true } as const;
  return (await db().rule.findMany({ where: { siteId }, orderBy: [...IN_ORDER], omit })).map(fromRow);
}

/** `listRules` for use inside `write`, where each batch of verdicts reads them afresh. */
export function currentRules(siteId: number): StoredRule[] {
  return manyRows<{ conditions: string }>(
    "SELECT id, pattern, conditions, action, changefreq, priority, note FROM Rule WHERE siteId = ? ORDER BY position, id",
    siteId,
  ).map(fromRow);
}

/** For use inside `write`: makes these the site's rules, writing only what differs. Those without an id are given one. */
export function replaceRules(siteId: number, rules: NewRule[]): StoredRule[] {
  const ids = JSON.stringify(rules.flatMap(({ id }) => id ?? []));
  sql("DELETE FROM Rule WHERE siteId = ? AND id NOT IN (SELECT value FROM json_each(?))").run(siteId, ids);
  const columns = ["position", "pattern", "conditions", "action", "changefreq", "priority", "note"];
  const given = columns.map((name) => `@${name}`);
  const save = sql(
    `INSERT INTO Rule (id, siteId, ${columns}) VALUES (@id, @siteId, ${given})
     ON CONFLICT DO UPDATE SET (${columns}) = (${given}) WHERE siteId = @siteId AND (${columns}) IS NOT (${given})`,
  );
  return rules.map((rule, position) => {
    const row = { ...rule, id: rule.id ?? null, siteId, position, conditions: JSON.stringify(rule.conditions) };
    const { lastInsertRowid } = save.run(row);
    return { ...rule, id: rule.id ?? Number(lastInsertRowid) };
  });
}
