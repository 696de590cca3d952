import type { NewRule, StoredRule } from "../listing/rule-fields";
import { db } from "./database/prisma";
import { manyRows, sql } from "./database/sql";

/** What becomes of one rule: the one with `id`, if any, leaves its place, and `rule`, if any, is put at `position`. */
export interface RuleEdit {
  id?: number;
  position: number;
  rule?: NewRule;
}

const IN_ORDER = [{ position: "asc" }, { id: "asc" }] as const;

function fromRow(row: { conditions: string }): StoredRule {
  return { ...row, conditions: JSON.parse(row.conditions) } as StoredRule;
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

/** Makes the edit that `decide` chooses from the site's rules, in one transaction. Returns it with the rule's id. */
export function editRule<Edit extends RuleEdit>(
  siteId: number,
  decide: (rules: StoredRule[]) => Edit,
): Promise<Edit & { id: number | undefined }> {
  return db().$transaction(async (tx) => {
    const rows = await tx.rule.findMany({
      where: { siteId },
      orderBy: [...IN_ORDER],
      omit: { siteId: true },
    });
    const edit = decide(rows.map(({ position: _, ...rule }) => fromRow(rule)));
    const { id, rule } = edit;
    if (id !== undefined) await tx.rule.deleteMany({ where: { siteId, id } });
    if (!rule) return { ...edit, id };
    const others = rows.filter((row) => row.id !== id);
    const position = others[edit.position]?.position ?? (others.at(-1)?.position ?? -1) + 1;
    await tx.rule.updateMany({ where: { siteId, position: { gte: position } }, data: { position: { increment: 1 } } });
    const data = { ...rule, conditions: JSON.stringify(rule.conditions), id, siteId, position };
    return { ...edit, id: (await tx.rule.create({ data })).id };
  });
}

/** For use inside `write`, so that a settings file is applied whole. Rules without an id are given one. */
export function replaceRules(siteId: number, rules: NewRule[]): StoredRule[] {
  sql("DELETE FROM Rule WHERE siteId = ?").run(siteId);
  const insert = sql(
    "INSERT INTO Rule (id, siteId, position, pattern, conditions, action, changefreq, priority, note) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
  );
  return rules.map((rule, position) => {
    const { id = null, pattern, action, changefreq, priority, note } = rule;
    const conditions = JSON.stringify(rule.conditions);
    const { lastInsertRowid } = insert.run(
      id,
      siteId,
      position,
      pattern,
      conditions,
      action,
      changefreq,
      priority,
      note,
    );
    return { ...rule, id: Number(lastInsertRowid) };
  });
}
