// Turning a user's second factor on and off. What they do to their own, they confirm with their password.
import { renderSVG } from "uqr";
import * as z from "zod";
import type { Actor } from "../activity/record";
import { decrypt, encrypt } from "../base/cipher";
import { HOUR } from "../base/clock";
import { AppError } from "../base/errors";
import { deriveKey, seal } from "../settings/secrets";
import { endSessionsOf } from "../store/accounts/sessions";
import { deleteTwoFactor, findTwoFactor, replaceRecoveryHashes, saveTwoFactor } from "../store/accounts/two-factor";
import type { User } from "../store/accounts/users";
import { confirmPassword } from "./passwords";
import type { Session } from "./sessions";
import { forgetAllAttempts } from "./throttle";
import { keyUri, newKey, newRecoveryCodes, timeOfCode } from "./two-factor-codes";
import { isTwoFactorRequired } from "./two-factor-policy";
import { recordUserActivity } from "./users";

const SETUP_LIFE = HOUR;

export interface TwoFactorSetup {
  key: string;
  /** A data: URL. */
  qrCode: string;
  /** Comes back with the first code. It holds the key, encrypted, so nothing is stored for a set-up that is abandoned. */
  ticket: string;
}

const ticketContents = z.object({ key: z.string(), expiresAt: z.number(), replaces: z.string().optional() });

const ticketKey = (session: Session): Buffer => deriveKey(`two-factor-setup ${session.id}`);

function readTicket(ticket: string, session: Session): z.infer<typeof ticketContents> {
  try {
    return ticketContents.parse(decrypt(ticket, ticketKey(session)));
  } catch (cause) {
    throw new AppError("two-factor-setup-outdated", {}, { cause });
  }
}

/** Any second factor that the user has goes on working until this one is confirmed. */
export async function startTwoFactorSetup(session: Session, password: string, client: string): Promise<TwoFactorSetup> {
  const { user } = session;
  await confirmPassword(user, password, client);
  const key = newKey();
  const svg = renderSVG(keyUri(key, user.email), { ecc: "M", border: 4 });
  const contents = { key, expiresAt: Date.now() + SETUP_LIFE, replaces: findTwoFactor(user.id)?.secret };
  return { key, qrCode: `data:image/svg+xml;base64,${btoa(svg)}`, ticket: encrypt(contents, ticketKey(session)) };
}

/** Returns the recovery codes, which are stored only as hashes. Other sessions end, not having given this factor. */
export async function confirmTwoFactorSetup(session: Session, ticket: string, code: string): Promise<string[]> {
  const { user } = session;
  const { key, expiresAt, replaces } = readTicket(ticket, session);
  if (expiresAt <= Date.now()) throw new AppError("two-factor-setup-outdated");
  const { codes, hashes } = newRecoveryCodes();
  const factor = { secret: seal(key), lastCodeAt: timeOfCode(key, code), recoveryHashes: hashes };
  if (!(await saveTwoFactor(user.id, factor, replaces))) throw new AppError("two-factor-setup-outdated");
  await endSessionsOf(user.id, session.id);
  await recordUserActivity(
    user,
    replaces ? "Moved two-factor sign-in to another app." : "Turned on two-factor sign-in.",
  );
  return codes;
}

/** The earlier ones stop working. */
export async function renewRecoveryCodes(user: User, password: string, client: string): Promise<string[]> {
  await confirmPassword(user, password, client);
  const { codes, hashes } = newRecoveryCodes();
  if (!(await replaceRecoveryHashes(user.id, hashes))) throw new AppError("two-factor-off");
  await recordUserActivity(user, "Made new recovery codes.");
  return codes;
}

export async function turnOffTwoFactor(user: User, password: string, client: string): Promise<void> {
  if (isTwoFactorRequired()) {
    const message = "An administrator requires two-factor sign-in.";
    throw new AppError("two-factor-required", {
      message,
      remedy: "You can move it to another phone, but not turn it off.",
    });
  }
  await confirmPassword(user, password, client);
  if (!(await deleteTwoFactor(user.id))) throw new AppError("two-factor-off");
  await recordUserActivity(user, "Turned off two-factor sign-in.");
}

/** For somebody who has lost their phone, which may itself be signed in. */
export async function resetTwoFactor(user: User, actor: Actor): Promise<void> {
  if (user.id === actor.id) {
    const message = "You cannot reset your own two-factor sign-in.";
    throw new AppError("own-account", { message, remedy: "Change it under Profile, with your password." });
  }
  if (!(await deleteTwoFactor(user.id)))
    throw new AppError("two-factor-off", { message: `${user.name} does not use two-factor sign-in.` });
  await endSessionsOf(user.id);
  await forgetAllAttempts(user.email);
  await recordUserActivity(actor, `Reset the two-factor sign-in of ${user.name}.`);
}
