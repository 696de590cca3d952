import { createHmac } from "node:crypto";
import { MINUTE } from "../base/clock";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { deriveKey } from "../settings/secrets";
import { deleteAttempts, insertAttemptWithinLimits } from "../store/accounts/sign-in-attempts";

const WINDOW = 15 * MINUTE;

function accountKey(email: string): string {
  return createHmac("sha256", deriveKey("sign-in")).update(email).digest("hex");
}

/** Counts a try at a password, or refuses it. It counts from the start, so that tries made at once cannot slip by. */
export async function countAttempt(email: string, client: string): Promise<void> {
  const account = accountKey(email);
  const limits = [
    { tries: 5, where: { account, client } },
    { tries: 25, where: { client } },
    // The highest, so that one stranger cannot lock an account's owner out.
    { tries: 50, where: { account } },
  ];
  const now = Date.now();
  const oldest = await insertAttemptWithinLimits({ at: now, account, client }, limits, now - WINDOW);
  if (oldest === undefined) return;
  const wait = plural(Math.ceil((oldest + WINDOW - now) / MINUTE), "minute");
  throw new AppError("too-many-attempts", { message: "Too many wrong passwords.", remedy: `Try again in ${wait}.` });
}

/** Forgets an account's tries: one client's after it got in, or all after a new password. */
export async function forgetAttempts(email: string, client?: string): Promise<void> {
  await deleteAttempts(accountKey(email), client);
}
