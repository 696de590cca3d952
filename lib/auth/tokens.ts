import { randomBytes } from "node:crypto";
import type { Actor } from "../activity/record";
import { MINUTE } from "../base/clock";
import { AppError } from "../base/errors";
import { typedName } from "../base/fields";
import { hashBytes } from "../files/store";
import { isPausedAfterRestore } from "../settings/restore-pause";
import { deleteToken, findToken, insertToken, markTokenUsed, type TokenRow, tokensOf } from "../store/accounts/tokens";
import { findUser, type User } from "../store/accounts/users";
import { can } from "./permissions";
import { recordUserActivity } from "./users";

export const tokenName = typedName.min(1, "Name it after the program that will use it.").max(100);

/** Returns the token itself, which is stored nowhere. */
export async function createToken(user: User, name: string): Promise<string> {
  const token = `mw_${randomBytes(32).toString("hex")}`;
  // A fast hash is enough, as a token is 256 random bits.
  await insertToken({ userId: user.id, name, hash: hashBytes(token), ending: token.slice(-4) });
  await recordUserActivity(user, `Created the API token “${name}”.`);
  return token;
}

/** A user's own tokens, or for an administrator everybody's; newest first. */
export function listTokens(user: User): Promise<TokenRow[]> {
  return tokensOf(can(user, "users.manage") ? undefined : user.id);
}

/** Revokes one of the tokens that the user can list. */
export async function revokeToken(user: User, id: number): Promise<void> {
  const token = (await listTokens(user)).find((row) => row.id === id);
  if (!token) throw new AppError("no-such-token");
  await revokeAnyToken(token, user);
}

export async function revokeAnyToken(token: TokenRow, actor: Actor): Promise<void> {
  await deleteToken(token.id);
  await recordUserActivity(actor, `Revoked the API token “${token.name}” of ${token.owner}.`);
}

/** The user behind a token, with the role that they have now. The use is noted, to the minute. */
export async function tokenUser(token: string): Promise<User | undefined> {
  const found = await findToken(hashBytes(token));
  if (!found) return undefined;
  if (isPausedAfterRestore()) {
    throw new AppError("signed-out", {
      message: "Mapwright was restored from a backup, and accepts no API token until it is resumed.",
      remedy: "Ask an administrator to review the backup's users and tokens, and resume.",
    });
  }
  if (Date.now() - (found.usedAt ?? 0) >= MINUTE) await markTokenUsed(found.id);
  const user = await findUser({ id: found.userId });
  return user && { ...user, tokenName: found.name };
}
