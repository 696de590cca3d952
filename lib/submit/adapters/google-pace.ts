import { MINUTE } from "../../base/clock";
import type { Session } from "./adapter";
import { accountOf } from "./google-token";

// Google allows an account 20 calls a second and 200 a minute, over all its sites. The margin is for calls that arrive late.
const CALL_GAP = 70;
const CALLS_A_MINUTE = 190;

/** When each account's latest calls were due, oldest first. */
const turns = new Map<string, number[]>();

/** Waits for the account's next turn. */
export async function pace(session: Session): Promise<void> {
  const account = `${session.address} ${accountOf(session)}`;
  const taken = turns.get(account) ?? [];
  const now = performance.now();
  const turn = Math.max(now, (taken.at(-1) ?? -Infinity) + CALL_GAP, (taken.at(-CALLS_A_MINUTE) ?? -Infinity) + MINUTE);
  turns.set(account, [...taken, turn].slice(-CALLS_A_MINUTE));
  if (turn > now) await session.http.pause(turn - now);
}
