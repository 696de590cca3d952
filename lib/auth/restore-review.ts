// A backup brings back the users and API tokens of its day, some of whom may have been removed since.
import { type Actor, recordActivity } from "../activity/record";
import { endRestorePause, restorePause } from "../settings/restore-pause";
import { type TokenRow, tokensOf } from "../store/accounts/tokens";
import { listUsers, type UserRow } from "../store/accounts/user-list";

export interface RestoreReview {
  backupAt: number;
  users: UserRow[];
  tokens: TokenRow[];
}

/** What an administrator should see before resuming; undefined unless Mapwright is paused after a restore. */
export async function restoreReview(): Promise<RestoreReview | undefined> {
  const pause = restorePause.get();
  return pause ? { ...pause, users: (await listUsers({})).rows, tokens: await tokensOf() } : undefined;
}

export async function resumeAfterRestore(actor: Actor): Promise<void> {
  const pause = restorePause.get();
  if (!pause) return;
  await endRestorePause(pause.backupAt);
  await recordActivity({ siteId: null, actor, kind: "settings", summary: "Resumed Mapwright after a restore." });
}
