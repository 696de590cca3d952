"use server";

import { headers } from "next/headers";
import * as z from "zod";
import { createInvitation, INVITATION_DAYS } from "@/lib/auth/invitations";
import { addUser, getUser, recordUserActivity, removeUsers, updateUser, userDetails } from "@/lib/auth/users";
import { AppError } from "@/lib/base/errors";
import { plural } from "@/lib/base/words";
import { endSessionsOf } from "@/lib/store/accounts/sessions";
import { listUsers } from "@/lib/store/accounts/user-list";
import { defineAction } from "@/lib/web/action";
import { userRevision } from "@/lib/web/form-revisions";
import { addressForLinks } from "@/lib/web/origin";

const chosenUsers = z.object({ ids: z.array(z.string()).min(1).max(500) });

async function passwordLink(userId: string): Promise<{ url: string; advice: string }> {
  const url = `${addressForLinks(await headers())}/invitation/${await createInvitation(userId)}`;
  const advice = `Send ${(await getUser(userId)).name} this link, with which to choose a password. It works once, for ${INVITATION_DAYS} days, and is not shown again.`;
  return { url, advice };
}

export const inviteUser = defineAction({
  permission: "users.manage",
  input: userDetails,
  async run(details, { user }) {
    const invited = await addUser(details, user);
    return { notice: `${invited.name} has been added.`, data: await passwordLink(invited.id) };
  },
});

export const makePasswordLink = defineAction({
  permission: "users.manage",
  input: z.object({ userId: z.string() }),
  async run({ userId }, { user }) {
    await recordUserActivity(user, `Made a password link for ${(await getUser(userId)).name}.`);
    return { data: await passwordLink(userId) };
  },
});

export const saveUser = defineAction({
  permission: "users.manage",
  input: userDetails.extend({ userId: z.string() }),
  edits: { name: "user", revision: async ({ userId }) => (await listUsers({ id: userId })).rows.map(userRevision)[0] },
  async run({ userId, ...details }, { user }) {
    await updateUser(userId, details, user);
    const steppedDown = userId === user.id && details.role !== "administrator";
    return { notice: "User saved.", redirect: steppedDown ? "/profile" : undefined };
  },
});

export const endUsersSessions = defineAction({
  permission: "users.manage",
  input: chosenUsers,
  async run({ ids }, { user, sessionId }) {
    let ended = 0;
    for (const { id, name } of await Promise.all(ids.map(getUser))) {
      ended += await endSessionsOf(id, sessionId);
      await recordUserActivity(user, `Ended the sessions of ${name}.`);
    }
    return { notice: `${plural(ended, "session")} ended.` };
  },
});

export const removeChosenUsers = defineAction({
  permission: "users.manage",
  input: chosenUsers,
  async run({ ids }, { user }) {
    if (ids.includes(user.id)) throw new AppError("own-account");
    return { notice: `${plural(await removeUsers(ids, user), "user")} removed.`, redirect: "/users" };
  },
});
