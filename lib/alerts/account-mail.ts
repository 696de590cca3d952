import type { Actor } from "../activity/record";
import { createInvitation, createResetLink, INVITATION_DAYS } from "../auth/invitations";
import { recordUserActivity } from "../auth/users";
import { type Problem, problemOf } from "../base/errors";
import { appAddress, configuredAddress } from "../settings/app-settings";
import { isPausedAfterRestore } from "../settings/restore-pause";
import { passwordHashOf } from "../store/accounts/passwords";
import { findUser, type User } from "../store/accounts/users";
import { mailIsSetUp, mailTo } from "./mail";

const SIGN_IN_SCREEN: Actor = { id: null, name: "Sign-in screen" };

/** A restored backup mails nobody until it has been reviewed: its users may have left since. */
export function canMailLinks(): boolean {
  return mailIsSetUp() && !isPausedAfterRestore();
}

const linkTo = (origin: string, token: string): string => `${origin}/invitation/${token}`;

/** Returns why it was not sent, if it was not. */
function mailLink(user: User, subject: string, [before, url, after]: string[]): Promise<Problem | undefined> {
  const doubt =
    !configuredAddress() && "If it does not open, replace its start with the URL where you reach Mapwright.";
  const text = [`Hello ${user.name},`, before, url, after, doubt].filter(Boolean).join("\n\n");
  return mailTo([user.email], subject, `${text}\n`).then(() => undefined, problemOf);
}

/** A link that was not mailed is the administrator's to pass on. `problem` is why a try at mailing it failed. */
export type IssuedLink = { mailed: true } | { mailed: false; url: string; problem?: Problem };

/** Makes an invitation, or a link for a new password, and mails it if that is wanted and can be done. */
export async function issuePasswordLink(
  user: User,
  { actor, origin, byMail }: { actor: Actor; origin: string; byMail: boolean },
): Promise<IssuedLink> {
  const url = linkTo(origin, await createInvitation(user.id));
  const handOver = async (problem?: Problem): Promise<IssuedLink> => {
    await recordUserActivity(actor, `Made a password link for ${user.name}${problem ? ", as mailing it failed" : ""}.`);
    return { mailed: false, url, problem };
  };
  if (!byMail || !canMailLinks()) return handOver();
  const life = `The link works once, for ${INVITATION_DAYS} days.`;
  const problem = (await passwordHashOf(user.id))
    ? await mailLink(user, "Choose a new Mapwright password", [
        `${actor.name} has sent you a link with which to choose a new password for Mapwright:`,
        url,
        `${life} Your present password works until you use it.`,
      ])
    : await mailLink(user, `${actor.name} has invited you to Mapwright`, [
        `${actor.name} has invited you to Mapwright, which looks after websites' sitemaps. Choose your password here:`,
        url,
        `${life} You will sign in as ${user.email}.`,
      ]);
  if (problem) return handOver(problem);
  await recordUserActivity(actor, `Mailed a password link to ${user.name}, at ${user.email}.`);
  return { mailed: true };
}

/**
 * Answers "Lost your password?", which anybody can ask, so nothing of the request but the address reaches it. Somebody
 * without a password gets nothing: their invitation may have run out, or their access been taken away.
 */
export async function mailResetLink(email: string): Promise<void> {
  const user = await findUser({ email });
  if (!user || !canMailLinks() || !(await passwordHashOf(user.id))) return;
  const problem = await mailLink(user, "Choose a new Mapwright password", [
    "Somebody has asked for a new password for your Mapwright account. Choose one here:",
    linkTo(appAddress(), await createResetLink(user.id)),
    "The link works once, for one hour. If you did not ask for it, ignore this message: your password has not changed.",
  ]);
  const outcome = problem ? `could not be mailed. ${problem.message}` : "was mailed.";
  await recordUserActivity(SIGN_IN_SCREEN, `A password link for ${user.name} was asked for, and ${outcome}`);
}
