import type { Prisma } from "../generated/prisma/client";
import { db } from "./database/prisma";
import { repeatUntilDone } from "./database/repeat";
import { sql } from "./database/sql";

/** One value before and after, in words. */
export interface FieldChange {
  label: string;
  before: string;
  after: string;
}

export interface NewActivity {
  siteId: number | null;
  actor: { id: string | null; name: string; tokenName?: string };
  kind: string;
  /** A sentence without its subject: "Excluded 3 URLs." */
  summary: string;
  changes?: FieldChange[];
  /** What this kind's undo handler needs, as plain data. */
  undo?: unknown;
}

export interface ActivityRow {
  id: number;
  at: number;
  siteId: number | null;
  /** With no `siteId`, that of a deleted site. */
  siteName: string | null;
  /** A user's present name. */
  actorName: string;
  tokenName: string | null;
  kind: string;
  summary: string;
  changes: FieldChange[];
  undoable: boolean;
  undoneAt: number | null;
}

/** Everything, or the entries of one user's sites and those about their own account. */
export type ActivityScope = { userId: string } | "all";

interface ActivityQuery {
  site?: number;
  /** A user's id, or the name of an actor that has none. */
  actor?: string;
  /** Text to find in the summary, the changes, or the name of a token or a deleted site. */
  s?: string;
  order?: "asc" | "desc";
  skip?: number;
  take: number;
}

/** For use inside `write`, so that an entry commits with what it describes. Returns the id that Undo takes. */
export function insertActivity({ siteId, actor, kind, summary, changes, undo }: NewActivity): number {
  const insert = sql(
    `INSERT INTO Activity (at, siteId, actorId, actorName, tokenName, kind, summary, changes, undo)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  const who = [actor.id, actor.name, actor.tokenName ?? null];
  const json = [changes, undo].map((value) => (value === undefined ? null : JSON.stringify(value)));
  return Number(insert.run(Date.now(), siteId, ...who, kind, summary, ...json).lastInsertRowid);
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

export interface LoggedActor {
  id: string | null;
  name: string;
  email?: string;
}

/** Gives each user the name that they have now. One who has been removed keeps the logged name. */
async function asTheyAreNow(logged: { actorId: string | null; actorName: string }[]): Promise<LoggedActor[]> {
  const where = { id: { in: [...new Set(logged.flatMap(({ actorId }) => actorId ?? []))] } };
  const users = await db().user.findMany({ where, select: { id: true, name: true, email: true } });
  return logged.map(
    ({ actorId: id, actorName }) =>
      users.find((user) => user.id === id) ?? { id, name: id === null ? actorName : `${actorName} (removed)` },
  );
}

async function findRows(
  args: Pick<Prisma.ActivityFindManyArgs, "where" | "orderBy" | "skip" | "take">,
): Promise<ActivityRow[]> {
  const rows = await db().activity.findMany({ ...args, include: { site: { select: { name: true } } } });
  const actors = await asTheyAreNow(rows);
  return rows.map(({ site, deletedSite, actorId: _, changes, undo, ...row }, index) => ({
    ...row,
    siteName: site?.name ?? deletedSite,
    actorName: actors[index]?.name ?? row.actorName,
    changes: JSON.parse(changes ?? "[]"),
    undoable: undo !== null && row.undoneAt === null,
  }));
}

function searchedText(row: Record<"summary" | "changes" | "tokenName" | "deletedSite", string | null>): string {
  const changes = (JSON.parse(row.changes ?? "[]") as FieldChange[]).flatMap(Object.values);
  return [row.summary, row.tokenName, row.deletedSite, ...changes].join("\n").toLowerCase();
}

export async function listActivity(
  scope: ActivityScope,
  query: ActivityQuery,
): Promise<{ rows: ActivityRow[]; total: number }> {
  const { site, actor, s = "", order = "desc", skip = 0, take } = query;
  const byActor = actor ? { OR: [{ actorId: actor }, { actorId: null, actorName: actor }] } : {};
  const where = { siteId: site, AND: [inScope(scope), byActor] };
  const orderBy = { id: order };
  if (s === "") {
    return { rows: await findRows({ where, orderBy, skip, take }), total: await db().activity.count({ where }) };
  }
  // LIKE only narrows the search: it would take % and _ for wildcards, and match the changes' JSON.
  const holds = { contains: s };
  const inJson = { contains: JSON.stringify(s).slice(1, -1) };
  const candidates = await db().activity.findMany({
    where: { ...where, OR: [{ summary: holds }, { changes: inJson }, { tokenName: holds }, { deletedSite: holds }] },
    orderBy,
    select: { id: true, summary: true, changes: true, tokenName: true, deletedSite: true },
  });
  const ids = candidates.filter((row) => searchedText(row).includes(s.toLowerCase())).map(({ id }) => id);
  return { rows: await findRows({ where: { id: { in: ids.slice(skip, skip + take) } }, orderBy }), total: ids.length };
}

/** Everybody who has an entry, once each. */
export async function loggedActors(scope: ActivityScope): Promise<LoggedActor[]> {
  const groups = await db().activity.groupBy({
    by: ["actorId", "actorName"],
    where: inScope(scope),
    orderBy: { _max: { id: "asc" } },
  });
  return [...new Map((await asTheyAreNow(groups)).map((actor) => [actor.id ?? actor.name, actor])).values()];
}

/** Keeps the entries of a site that is about to be deleted, under its name. They can no longer be undone. */
export function detachActivity(siteId: number): Promise<void> {
  return repeatUntilDone(
    `UPDATE Activity SET deletedSite = (SELECT name FROM Site WHERE id = :siteId), siteId = NULL, undo = NULL
     WHERE id IN (SELECT id FROM Activity WHERE siteId = :siteId LIMIT 200)`,
    { siteId },
  );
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
