import * as z from "zod";
import { AppError } from "../base/errors";
import { defineSetting } from "../settings/app-settings";
import { findTwoFactor } from "../store/accounts/two-factor";
import type { User } from "../store/accounts/users";

const required = defineSetting("two-factor-required", z.boolean().default(false));

export function isTwoFactorRequired(): boolean {
  return required.get();
}

export function hasTwoFactor(userId: string): boolean {
  return findTwoFactor(userId) !== undefined;
}

/** Never for an API token: programs cannot give a code, and those that worked before must go on working. */
export function mustSetUpTwoFactor(user: User): boolean {
  return user.tokenName === undefined && isTwoFactorRequired() && !hasTwoFactor(user.id);
}

/** Whoever turns it on must have shown that it works on this server, whose clock may be too far out for any code. */
export async function setTwoFactorRequired(wanted: boolean, actorId: string | null): Promise<void> {
  if (wanted && !isTwoFactorRequired() && !(actorId && hasTwoFactor(actorId)))
    throw new AppError("own-two-factor-first", { field: "requireTwoFactor" });
  await required.set(wanted);
}
