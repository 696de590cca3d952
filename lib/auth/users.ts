import { randomUUID } from "node:crypto";
import * as z from "zod";
import { changesBetween, type Fields } from "../activity/changes";
import { type Actor, recordActivity, recordChanges } from "../activity/record";
import { isTimeZone } from "../base/clock";
import { AppError } from "../base/errors";
import { typedName } from "../base/fields";
import {
  deleteUsers,
  findUser,
  insertFirstUser,
  insertUser,
  saveUserDetails,
  siteNamesOf,
  type User,
} from "../store/accounts/users";
import { hashNewPassword } from "./passwords";
import { ROLE_LABELS, ROLES } from "./permissions";

export const personDetails = z.object({
  name: typedName.min(1).max(100),
  email: z.string().trim().toLowerCase().max(254).pipe(z.email()),
});
export const userDetails = personDetails.extend({ role: z.enum(ROLES), siteIds: z.array(z.int()).default([]) });
export const timeZoneName = z.string().refine(isTimeZone, "Pick a time zone from the list.");

type UserDetails = z.infer<typeof userDetails>;
type Profile = z.infer<typeof personDetails> & { timeZone: string };

export async function getUser(id: string): Promise<User> {
  const user = await findUser({ id });
  if (user) return user;
  throw new AppError("no-such-user");
}

export async function recordUserActivity(actor: Actor, summary: string): Promise<void> {
  await recordActivity({ siteId: null, actor, kind: "user", summary });
}

export async function createFirstAdministrator({
  password,
  ...profile
}: Profile & { password: string }): Promise<User> {
  const user: User = { id: randomUUID(), role: "administrator", ...profile };
  if (!(await insertFirstUser(user, await hashNewPassword(password)))) throw new AppError("already-set-up");
  await recordUserActivity(user, "Set up Mapwright.");
  return user;
}

/** The user has no password until they follow a link: see `createInvitation`. */
export async function addUser(details: UserDetails, actor: Actor): Promise<User> {
  const user = await insertUser(randomUUID(), details);
  await recordUserActivity(actor, `Invited ${user.name} as ${ROLE_LABELS[user.role]}.`);
  return user;
}

async function loggedFields({ id, name, email, role }: User): Promise<Fields> {
  return { Name: name, "E-mail": email, Role: ROLE_LABELS[role], Sites: await siteNamesOf(id) };
}

export async function updateUser(id: string, details: UserDetails, actor: Actor): Promise<void> {
  const before = await getUser(id);
  const { name, role } = details;
  const was = await loggedFields(before);
  await saveUserDetails(id, details);
  const changes = changesBetween(was, await loggedFields(await getUser(id)));
  const summary =
    role === before.role
      ? `Changed the details or sites of ${name}.`
      : `Changed the role of ${name} to ${ROLE_LABELS[role]}.`;
  await recordChanges({ siteId: null, actor, kind: "user", summary, changes });
}

/** Their activity stays, under their names. Returns how many there were. */
export async function removeUsers(ids: string[], actor: Actor): Promise<number> {
  const removed = await deleteUsers(ids);
  for (const name of removed) await recordUserActivity(actor, `Removed the user ${name}.`);
  return removed.length;
}
