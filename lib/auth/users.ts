import { randomUUID } from "node:crypto";
import * as z from "zod";
import { type Actor, recordActivity } from "../activity/record";
import { isTimeZone } from "../base/clock";
import { AppError } from "../base/errors";
import type { Prisma } from "../generated/prisma/client";
import { db } from "../store/database/prisma";
import { findUser, type User } from "./access";
import { credential } from "./passwords";
import { ROLE_LABELS, ROLES } from "./permissions";

type Tx = Prisma.TransactionClient;

export const personDetails = z.object({
  name: z.string().trim().min(1).max(100),
  email: z.string().trim().toLowerCase().max(254).pipe(z.email()),
});
export const userDetails = personDetails.extend({ role: z.enum(ROLES), siteIds: z.array(z.int()).default([]) });
export const timeZoneName = z.string().refine(isTimeZone, "Pick a time zone from the list.");

type UserDetails = z.infer<typeof userDetails>;
type Profile = z.infer<typeof personDetails> & { timeZone: string };

export function getUser(id: string): User {
  const user = findUser(id);
  if (user) return user;
  throw new AppError("no-such-user", { message: "That user is no longer here.", remedy: "Pick one from the list." });
}

export async function recordUserActivity(actor: Actor, summary: string): Promise<void> {
  await recordActivity({ siteId: null, actor, kind: "user", summary });
}

async function requireFreeAddress(tx: Tx, email: string, ownId: string): Promise<void> {
  if (await tx.user.findFirst({ where: { email, id: { not: ownId } } })) {
    const problem = {
      message: "Another user has that e-mail address.",
      remedy: "Give a different one.",
      field: "email",
    };
    throw new AppError("address-taken", problem);
  }
}

/** Call last in a transaction. One who has only been invited does not count: the link may never be used. */
async function requireAdministrator(tx: Tx): Promise<void> {
  if (await tx.user.findFirst({ where: { role: "administrator", accounts: { some: {} } } })) return;
  throw new AppError("last-administrator", {
    message: "That would leave no administrator.",
    remedy: "Make somebody else an administrator first, and let them choose a password.",
    field: "role",
  });
}

async function assignSites(tx: Tx, userId: string, { role, siteIds }: UserDetails): Promise<void> {
  const wanted = new Set(role === "administrator" ? [] : siteIds);
  const sites = (await tx.site.findMany({ select: { id: true } })).filter(({ id }) => wanted.has(id));
  await tx.membership.deleteMany({ where: { userId } });
  await tx.membership.createMany({ data: sites.map(({ id }) => ({ userId, siteId: id })) });
}

export async function createFirstAdministrator({
  password,
  ...profile
}: Profile & { password: string }): Promise<User> {
  const id = randomUUID();
  const account = await credential(id, password);
  await db().$transaction(async (tx) => {
    if (await tx.user.findFirst()) {
      throw new AppError("already-set-up", { message: "Mapwright has an administrator already.", remedy: "Sign in." });
    }
    await tx.user.create({ data: { id, role: "administrator", ...profile } });
    await tx.account.create({ data: account });
  });
  const user = getUser(id);
  await recordUserActivity(user, "Set up Mapwright.");
  return user;
}

/** The user has no password until they follow a link: see `createInvitation`. */
export async function addUser(details: UserDetails, actor: Actor): Promise<User> {
  const id = randomUUID();
  const { name, email, role } = details;
  await db().$transaction(async (tx) => {
    await requireFreeAddress(tx, email, id);
    await tx.user.create({ data: { id, name, email, role } });
    await assignSites(tx, id, details);
  });
  await recordUserActivity(actor, `Invited ${name} as ${ROLE_LABELS[role]}.`);
  return getUser(id);
}

export async function updateUser(id: string, details: UserDetails, actor: Actor): Promise<void> {
  const before = getUser(id);
  const { name, email, role } = details;
  await db().$transaction(async (tx) => {
    await requireFreeAddress(tx, email, id);
    await tx.user.update({ where: { id }, data: { name, email, role } });
    await assignSites(tx, id, details);
    await requireAdministrator(tx);
  });
  const summary =
    role === before.role
      ? `Changed the details or sites of ${name}.`
      : `Changed the role of ${name} to ${ROLE_LABELS[role]}.`;
  await recordUserActivity(actor, summary);
}

export async function updateProfile(id: string, data: { name?: string; timeZone: string }): Promise<void> {
  await db().user.update({ where: { id }, data });
}

/** Their activity stays, under their names. Returns how many there were. */
export async function removeUsers(ids: string[], actor: Actor): Promise<number> {
  const where = { id: { in: ids } };
  const removed = await db().$transaction(async (tx) => {
    const users = await tx.user.findMany({ where });
    await tx.user.deleteMany({ where });
    await requireAdministrator(tx);
    return users;
  });
  for (const { name } of removed) await recordUserActivity(actor, `Removed the user ${name}.`);
  return removed.length;
}
