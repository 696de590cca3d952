import { createHmac } from "node:crypto";
import { DAY, HOUR, MINUTE } from "../base/clock";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { deriveKey } from "../settings/secrets";
import {
  type AttemptKind,
  type AttemptLimit,
  deleteAttempts,
  insertAttemptWithinLimits,
} from "../store/accounts/sign-in-attempts";

export const RESET_LINK_LIFE = HOUR;

const LONG_SECRET_LIMITS: AttemptLimit[] = [
  { tries: 5, within: 15 * MINUTE, same: ["account", "client"] },
  { tries: 25, within: 15 * MINUTE, same: ["client"] },
  // The highest, so that one stranger cannot lock an account's owner out.
  { tries: 50, within: 15 * MINUTE, same: ["account"] },
];

const KINDS: Record<AttemptKind, { limits: AttemptLimit[]; message: string; instead?: string }> = {
  password: { limits: LONG_SECRET_LIMITS, message: "Too many wrong passwords." },
  // Six digits are few, so the limit is the account's, wherever the guesses come from.
  code: {
    limits: [
      { tries: 5, within: 15 * MINUTE, same: ["account"] },
      { tries: 20, within: DAY, same: ["account"] },
    ],
    message: "Too many wrong codes.",
    instead: "use a recovery code",
  },
  // Counted apart, so that whoever uses up the tries above cannot keep the owner out.
  "recovery-code": { limits: LONG_SECRET_LIMITS, message: "Too many wrong recovery codes." },
  // While a stranger's requests hold the account at its limit, their links are in its owner's mailbox, and work.
  "reset-link": {
    limits: [
      { tries: 3, within: RESET_LINK_LIFE, same: ["account"] },
      { tries: 10, within: HOUR, same: ["client"] },
    ],
    message: "Too many links have been asked for.",
    instead: "use one that has arrived",
  },
};

function accountKey(email: string): string {
  return createHmac("sha256", deriveKey("sign-in")).update(email).digest("hex");
}

/** Counts a try, or refuses it. It counts from the start, so that tries made at once cannot slip by. */
export async function countAttempt(email: string, client: string, kind: AttemptKind = "password"): Promise<void> {
  const { limits, message, instead } = KINDS[kind];
  const at = Date.now();
  const allowedAt = await insertAttemptWithinLimits({ kind, at, account: accountKey(email), client }, limits);
  if (allowedAt === undefined) return;
  const left = allowedAt - at;
  const wait = left > HOUR ? plural(Math.ceil(left / HOUR), "hour") : plural(Math.ceil(left / MINUTE), "minute");
  throw new AppError("too-many-attempts", {
    message,
    remedy: `Try again in ${wait}${instead ? `, or ${instead}` : ""}.`,
  });
}

/** Forgets one client's tries of one kind, after it has got that right. */
export async function forgetAttempts(email: string, client: string, kind: AttemptKind = "password"): Promise<void> {
  await deleteAttempts({ account: accountKey(email), client, kind });
}

/** Lifts every limit that the account has reached. */
export async function forgetAllAttempts(email: string): Promise<void> {
  await deleteAttempts({ account: accountKey(email) });
}
