// better-auth's two-factor plugin is not used: it accepts a code twice, and encrypts its secret where a new secret.key
// cannot reach it.
import { randomBytes } from "node:crypto";
import { Secret, TOTP } from "otpauth";
import * as z from "zod";
import { SECOND } from "../base/clock";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { hashBytes } from "../files/store";
import { unseal } from "../settings/secrets";
import { findTwoFactor, spendCodeOf, spendRecoveryHash } from "../store/accounts/two-factor";
import type { User } from "../store/accounts/users";
import { countAttempt, forgetAttempts } from "./throttle";
import { recordUserActivity } from "./users";

const RECOVERY_CODES = 10;
const PERIOD = TOTP.defaults.period * SECOND;

export const typedCode = z.string().max(100);

const withoutSeparators = (typed: string): string => typed.replace(/[\s-]/g, "").toLowerCase();

/** 160 bits in base 32, as RFC 4226 §4 recommends. */
export function newKey(): string {
  return new Secret({ size: 20 }).base32;
}

/** What an authenticator app reads from the QR code. */
export function keyUri(key: string, email: string): string {
  return new TOTP({ issuer: "Mapwright", label: email, secret: key }).toString();
}

/** The start of the period that a code belongs to: this one or, as clocks differ, one beside it (RFC 6238 §5.2). */
export function timeOfCode(key: string, typed: string): number {
  const timestamp = Date.now();
  const totp = new TOTP({ secret: key });
  const offset = totp.validate({ token: withoutSeparators(typed), timestamp, window: 1 });
  if (offset === null) throw new AppError("wrong-code", { field: "code" });
  return (totp.counter({ timestamp }) + offset) * PERIOD;
}

/** A fast hash is enough, as each is 80 random bits. */
export function newRecoveryCodes(): { codes: string[]; hashes: string[] } {
  const plain = Array.from({ length: RECOVERY_CODES }, () => randomBytes(10).toString("hex"));
  return { codes: plain.map((code) => code.replace(/.{4}\B/g, "$&-")), hashes: plain.map((code) => hashBytes(code)) };
}

async function spendAppCode(user: User, secret: string, code: string): Promise<void> {
  if (await spendCodeOf(user.id, timeOfCode(z.string().parse(unseal(secret)), code))) return;
  const remedy = "Wait for your app to show the next one.";
  throw new AppError("wrong-code", { message: "That code has been used already.", remedy, field: "code" });
}

async function spendRecoveryCode(user: User, code: string): Promise<string> {
  if (!(await spendRecoveryHash(user.id, hashBytes(code)))) {
    const message = "That recovery code is wrong, or has been used.";
    throw new AppError("wrong-code", { message, remedy: "Try another one.", field: "code" });
  }
  const left = plural(findTwoFactor(user.id)?.recoveryCodesLeft ?? 0, "recovery code");
  await recordUserActivity(user, `Used a recovery code, and has ${left} left.`);
  return `You have ${left} left. You can make new ones, or set up another phone, under Profile.`;
}

/**
 * Throws unless the user has no second factor, or this is an unused code from their app or their recovery codes.
 * After a recovery code, it returns what to tell them.
 */
export async function passSecondFactor(user: User, typed: string, client: string): Promise<string | undefined> {
  const factor = findTwoFactor(user.id);
  if (!factor) return undefined;
  const code = withoutSeparators(typed);
  if (code === "") {
    const remedy = "Enter the one that your authenticator app shows.";
    throw new AppError("wrong-code", { message: "The code is missing.", remedy, field: "code" });
  }
  const kind = code.length > 10 ? "recovery-code" : "code";
  await countAttempt(user.email, client, kind);
  let warning: string | undefined;
  if (kind === "code") await spendAppCode(user, factor.secret, code);
  else warning = await spendRecoveryCode(user, code);
  await forgetAttempts(user.email, client, kind);
  return warning;
}
