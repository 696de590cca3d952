"use server";

import { headers } from "next/headers";
import * as z from "zod";
import type { PasswordLink } from "@/components/users/password-link-form";
import { issuePasswordLink } from "@/lib/alerts/account-mail";
import type { User } from "@/lib/auth/access";
import { INVITATION_DAYS } from "@/lib/auth/invitations";
import { resetTwoFactor } from "@/lib/auth/two-factor";
import { addUser, getUser, recordUserActivity, removeUsers, updateUser, userDetails } from "@/lib/auth/users";
import { AppError } from "@/lib/base/errors";
import { plural } from "@/lib/base/words";
import { endSessionsOf } from "@/lib/store/accounts/sessions";
import { listUsers } from "@/lib/store/accounts/user-list";
import { defineAction, type Outcome } from "@/lib/web/action";
import { userRevision } from "@/lib/web/form-revisions";
import { addressForLinks } from "@/lib/web/origin";

const chosenUsers = z.object({ ids: z.array(z.string()).min(1).max(500) });

/** Says whether the link was mailed, and shows it if it was not. */
async function sendLink(to: User, actor: User, byMail: boolean): Promise<Outcome<PasswordLink>> {
  const link = await issuePasswordLink(to, { actor, origin: addressForLinks(await headers()), byMail });
  if (link.mailed) return { notice: `A link to choose a password was mailed to ${to.email}.` };
  const advice = `Send ${to.name} this link, with which to choose a password. It works once, for ${INVITATION_DAYS} days, and is not shown again.`;
  const why = link.problem ? `The e-mail could not be sent. ${link.problem.message}` : "No e-mail was sent.";
  return {
    notice: `${why} Pass on the link below.`,
    tone: link.problem ? "warning" : "success",
    data: { url: link.url, advice },
  };
}

export const inviteUser = defineAction({
  permission: "users.manage",
  input: userDetails,
  async run(details, { user }) {
    const invited = await addUser(details, user);
    const outcome = await sendLink(invited, user, true);
    return { ...outcome, notice: `${invited.name} has been added. ${outcome.notice}` };
  },
});

export const makePasswordLink = defineAction({
  permission: "users.manage",
  input: z.object({ userId: z.string(), byHand: z.boolean().default(false) }),
  run: async ({ userId, byHand }, { user }) => sendLink(await getUser(userId), user, !byHand),
});

export const resetUsersTwoFactor = defineAction({
  permission: "users.manage",
  input: z.object({ userId: z.string() }),
  async run({ userId }, { user }) {
    const theirs = await getUser(userId);
    await resetTwoFactor(theirs, user);
    return { notice: `${theirs.name} can now sign in with the password alone, and set up two-factor sign-in again.` };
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
