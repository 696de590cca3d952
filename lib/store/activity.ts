import type { Prisma } from "../generated/prisma/client";
import { db } from "./database/prisma";
import { repeatUntilDone } from "./database/repeat";
import { sql } from "./database/sql";

export interface NewActivity {
  siteId: number | null;
  actor: { id: string | null; name: string };
  kind: string;
  /** A sentence without its subject: "Excluded 3 URLs." */
  summary: string;
  /** What this kind's undo handler needs, as plain data. */
  undo?: unknown;
}

export interface ActivityRow {
  id: number;
  at: number;
  siteId: number | null;
  siteName: string | null;
  actorName: string;
  kind: string;
  summary: string;
  undoable: boolean;
  undoneAt: number | null;
}

/** Everything, or the entries of one user's sites and those about their own account. */
export type ActivityScope = { userId: string } | "all";

interface ActivityQuery {
  site?: number;
  actor?: string;
  /** Text to find in the summary. */
  s?: string;
  order?: "asc" | "desc";
  skip?: number;
  take: number;
}

/** For use inside `write`, so that an entry commits with what it describes. Returns the id that Undo takes. */
export function insertActivity({ siteId, actor, kind, summary, undo }: NewActivity): number {
  const insert = sql(
    "INSERT INTO Activity (at, siteId, actorId, actorName, kind, summary, undo) VALUES (?, ?, ?, ?, ?, ?, ?)",
  );
  const json = undo === undefined ? null : JSON.stringify(undo);
  return Number(insert.run(Date.now(), siteId, actor.id, actor.name, kind, summary, json).lastInsertRowid);
}

export async function updateActivity(
  id: number,
  { summary, undo }: Partial<Pick<NewActivity, "summary" | "undo">>,
): Promise<void> {
  await db().activity.updateMany({ where: { id }, data: { summary, undo: JSON.stringify(undo) } });
}

export async function deleteActivity(id: number): Promise<void> {
  await db().activity.deleteMany({ where: { id } });
}

/** False once it is undone or deleted. Prepared, since a bulk change asks before each batch. */
export function isActivityInEffect(id: number): boolean {
  return sql("SELECT 1 FROM Activity WHERE id = ? AND undoneAt IS NULL").get(id) !== undefined;
}

function inScope(scope: ActivityScope): Prisma.ActivityWhereInput {
  if (scope === "all") return {};
  const { userId } = scope;
  return { OR: [{ site: { memberships: { some: { userId } } } }, { siteId: null, actorId: userId }] };
}

async function findRows(
  args: Pick<Prisma.ActivityFindManyArgs, "where" | "orderBy" | "skip" | "take">,
): Promise<ActivityRow[]> {
  const rows = await db().activity.findMany({
    ...args,
    omit: { actorId: true },
    include: { site: { select: { name: true } } },
  });
  return rows.map(({ site, undo, ...row }) => ({
    ...row,
    siteName: site?.name ?? null,
    undoable: undo !== null && row.undoneAt === null,
  }));
}

export async function listActivity(
  scope: ActivityScope,
  query: ActivityQuery,
): Promise<{ rows: ActivityRow[]; total: number }> {
  const { site, actor, s = "", order = "desc", skip = 0, take } = query;
  const where = {
    ...inScope(scope),
    siteId: site,
    actorName: actor || undefined,
    summary: s ? { contains: s } : undefined,
  };
  const orderBy = { id: order };
  if (!/[%_]/.test(s)) {
    return { rows: await findRows({ where, orderBy, skip, take }), total: await db().activity.count({ where }) };
  }
  // Prisma cannot escape LIKE's wildcards for SQLite, and URLs hold both of them.
  const candidates = await db().activity.findMany({ where, orderBy, select: { id: true, summary: true } });
  const ids = candidates.filter(({ summary }) => summary.toLowerCase().includes(s.toLowerCase())).map(({ id }) => id);
  return { rows: await findRows({ where: { id: { in: ids.slice(skip, skip + take) } }, orderBy }), total: ids.length };
}

export async function actorNames(scope: ActivityScope): Promise<string[]> {
  const groups = await db().activity.groupBy({ by: "actorName", where: inScope(scope), orderBy: { actorName: "asc" } });
  return groups.map(({ actorName }) => actorName);
}

/** An entry with its undo data, if it has any. It may have been undone already. */
export async function findUndoable(id: number): Promise<Omit<NewActivity, "actor"> | undefined> {
  const row = await db().activity.findUnique({ where: { id } });
  if (!row?.undo) return undefined;
  return { siteId: row.siteId, kind: row.kind, summary: row.summary, undo: JSON.parse(row.undo) };
}

/** False if it was marked already. */
export async function markUndone(id: number): Promise<boolean> {
  const { count } = await db().activity.updateMany({ where: { id, undoneAt: null }, data: { undoneAt: Date.now() } });
  return count > 0;
}

export async function unmarkUndone(id: number): Promise<void> {
  await db().activity.updateMany({ where: { id }, data: { undoneAt: null } });
}

export function deleteActivityBefore(time: number): Promise<void> {
  return repeatUntilDone("DELETE FROM Activity WHERE id IN (SELECT id FROM Activity WHERE at < ? LIMIT 200)", time);
}
