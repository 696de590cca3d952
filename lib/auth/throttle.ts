import { createHmac } from "node:crypto";
import { MINUTE } from "../base/clock";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { deriveKey } from "../settings/secrets";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";

const WINDOW = 15 * MINUTE;

// The limit on an account alone is the highest, so that one stranger cannot lock its owner out.
const LIMITS = [
  { tries: 5, where: "account = @account AND client = @client" },
  { tries: 25, where: "client = @client" },
  { tries: 50, where: "account = @account" },
];

function accountKey(email: string): string {
  return createHmac("sha256", deriveKey("sign-in")).update(email).digest("hex");
}

/** Counts a try at a password, or refuses it. It counts from the start, so that tries made at once cannot slip by. */
export async function countAttempt(email: string, client: string): Promise<void> {
  const who = { account: accountKey(email), client };
  const now = Date.now();
  await write(() => {
    sql("DELETE FROM SignInAttempt WHERE at <= ?").run(now - WINDOW);
    for (const { tries, where } of LIMITS) {
      const oldest = sql<{ at: number }>(
        `SELECT at FROM SignInAttempt WHERE ${where} ORDER BY at DESC LIMIT 1 OFFSET ${tries - 1}`,
      ).get(who);
      if (!oldest) continue;
      const wait = plural(Math.ceil((oldest.at + WINDOW - now) / MINUTE), "minute");
      throw new AppError("too-many-attempts", {
        message: "Too many wrong passwords.",
        remedy: `Try again in ${wait}.`,
      });
    }
    sql("INSERT INTO SignInAttempt (at, account, client) VALUES (@now, @account, @client)").run({ ...who, now });
  });
}

/** Forgets an account's tries: one client's after it got in, or all after a new password. */
export async function forgetAttempts(email: string, client?: string): Promise<void> {
  const forget = sql("DELETE FROM SignInAttempt WHERE account = ? AND client = coalesce(?, client)");
  await write(() => forget.run(accountKey(email), client ?? null));
}
