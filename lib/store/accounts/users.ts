import { AppError } from "../../base/errors";
import type { Prisma } from "../../generated/prisma/client";
import { db } from "../database/prisma";
import { sql } from "../database/sql";
import { credentialRow } from "./passwords";

export type Role = "administrator" | "editor" | "viewer";

/** Somebody with an account. It serves as an activity's actor. */
export interface User {
  id: string;
  name: string;
  email: string;
  role: Role;
  timeZone: string;
  /** The name of the API token that they are acting through. */
  tokenName?: string;
}

type UserDetails = Pick<User, "name" | "email" | "role"> & { siteIds: number[] };
type Transaction = Prisma.TransactionClient;

const select = { id: true, name: true, email: true, role: true, timeZone: true };

export async function findUser(where: { id: string } | { email: string }): Promise<User | undefined> {
  return ((await db().user.findUnique({ where, select })) as User | null) ?? undefined;
}

export async function siteNamesOf(userId: string): Promise<string[]> {
  const where = { memberships: { some: { userId } } };
  return (await db().site.findMany({ where, select: { name: true }, orderBy: { id: "asc" } })).map(({ name }) => name);
}

/** Not through Prisma, whose query compiler the launcher would otherwise load for this alone. */
export function hasUsers(): boolean {
  return sql("SELECT 1 FROM User LIMIT 1").get() !== undefined;
}

/** Those who can sign in, unlike those who have only been invited. */
export async function usersWithPassword(): Promise<User[]> {
  return (await db().user.findMany({ where: { accounts: { some: {} } }, select })) as User[];
}

async function requireFreeAddress(tx: Transaction, email: string, ownId: string): Promise<void> {
  if (!(await tx.user.findFirst({ where: { email, id: { not: ownId } } }))) return;
  const problem = { message: "Another user has that e-mail address.", remedy: "Give a different one.", field: "email" };
  throw new AppError("address-taken", problem);
}

/** Call last in a transaction. One who has only been invited does not count: the link may never be used. */
async function requireAdministrator(tx: Transaction): Promise<void> {
  if (await tx.user.findFirst({ where: { role: "administrator", accounts: { some: {} } } })) return;
  throw new AppError("last-administrator", { field: "role" });
}

async function assignSites(tx: Transaction, userId: string, { role, siteIds }: UserDetails): Promise<void> {
  const wanted = new Set(role === "administrator" ? [] : siteIds);
  const sites = (await tx.site.findMany({ select: { id: true } })).filter(({ id }) => wanted.has(id));
  await tx.membership.deleteMany({ where: { userId } });
  await tx.membership.createMany({ data: sites.map(({ id }) => ({ userId, siteId: id })) });
}

/** False, with nothing stored, if there is a user already. */
export function insertFirstUser(user: User, passwordHash: string): Promise<boolean> {
  return db().$transaction(async (tx) => {
    if (await tx.user.findFirst()) return false;
    await tx.user.create({ data: user });
    await tx.account.create({ data: credentialRow(user.id, passwordHash) });
    return true;
  });
}

export function insertUser(id: string, details: UserDetails): Promise<User> {
  const { name, email, role } = details;
  return db().$transaction(async (tx) => {
    await requireFreeAddress(tx, email, id);
    const user = await tx.user.create({ data: { id, name, email, role }, select });
    await assignSites(tx, id, details);
    return user as User;
  });
}

export function saveUserDetails(id: string, details: UserDetails): Promise<void> {
  const { name, email, role } = details;
  return db().$transaction(async (tx) => {
    await requireFreeAddress(tx, email, id);
    // A link may have been mailed to the address that is being corrected.
    await tx.invitation.deleteMany({ where: { user: { id, email: { not: email } } } });
    await tx.user.update({ where: { id }, data: { name, email, role } });
    await assignSites(tx, id, details);
    await requireAdministrator(tx);
  });
}

export async function updateProfile(id: string, data: { name?: string; timeZone: string }): Promise<void> {
  await db().user.update({ where: { id }, data });
}

/** Their sessions, tokens and links go with them. Returns their names. */
export function deleteUsers(ids: string[]): Promise<string[]> {
  const where = { id: { in: ids } };
  return db().$transaction(async (tx) => {
    const users = await tx.user.findMany({ where });
    await tx.user.deleteMany({ where });
    await requireAdministrator(tx);
    return users.map(({ name }) => name);
  });
}
