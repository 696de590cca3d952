import { randomBytes } from "node:crypto";
import * as z from "zod";
import { MINUTE } from "../base/clock";
import { AppError } from "../base/errors";
import { hashBytes } from "../files/store";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { findUser, type User } from "./access";
import { can } from "./permissions";
import { recordUserActivity } from "./users";

export interface TokenRow {
  id: number;
  name: string;
  ending: string;
  owner: string;
  createdAt: number;
  usedAt: number | null;
}

export const tokenName = z.string().trim().min(1, "Name it after the program that will use it.").max(100);

/** Users have their own in hand, and administrators everybody's. */
const IN_HAND = "FROM ApiToken t JOIN User u ON u.id = t.userId WHERE (:everybody OR t.userId = :userId)";

function handOf(user: User): { everybody: number; userId: string } {
  return { everybody: Number(can(user, "users.manage")), userId: user.id };
}

/** Returns the token itself, which is stored nowhere. */
export async function createToken(user: User, name: string): Promise<string> {
  const token = `mw_${randomBytes(32).toString("hex")}`;
  const insert = sql("INSERT INTO ApiToken (userId, name, hash, ending, createdAt) VALUES (?, ?, ?, ?, ?)");
  // A fast hash is enough, as a token is 256 random bits.
  await write(() => insert.run(user.id, name, hashBytes(token), token.slice(-4), Date.now()));
  await recordUserActivity(user, `Created the API token “${name}”.`);
  return token;
}

/** Newest first. */
export function listTokens(user: User): TokenRow[] {
  return sql<TokenRow>(
    `SELECT t.id, t.name, t.ending, u.name AS owner, t.createdAt, t.usedAt ${IN_HAND} ORDER BY t.id DESC`,
  ).all(handOf(user));
}

export async function revokeToken(user: User, id: number): Promise<void> {
  const token = listTokens(user).find((row) => row.id === id);
  if (!token) {
    throw new AppError("no-such-token", { message: "That token is no longer here.", remedy: "Reload the screen." });
  }
  await write(() => sql("DELETE FROM ApiToken WHERE id = ?").run(id));
  await recordUserActivity(user, `Revoked the API token “${token.name}” of ${token.owner}.`);
}

/** The user behind a token, with the role that they have now. The use is noted, to the minute. */
export async function tokenUser(token: string): Promise<User | undefined> {
  const row = sql<{ id: number; userId: string; usedAt: number | null }>(
    "SELECT id, userId, usedAt FROM ApiToken WHERE hash = ?",
  ).get(hashBytes(token));
  if (!row) return undefined;
  if (Date.now() - (row.usedAt ?? 0) >= MINUTE) {
    await write(() => sql("UPDATE ApiToken SET usedAt = ? WHERE id = ?").run(Date.now(), row.id));
  }
  return findUser(row.userId);
}
