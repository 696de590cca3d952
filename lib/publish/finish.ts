import { type Actor, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { log } from "../base/log";
import { formatCount, plural } from "../base/words";
import { sql } from "../store/database/sql";
import { completeMove } from "../store/publish/moves";
import { isSiteGone } from "../store/site-deletion";
import { write } from "../store/transaction";
import { publicRoot } from "../urls/scope";
import { type Draft, discardDraft } from "./draft";
import { recordFiles } from "./files/draft-files";
import { draftCount } from "./guard/facts";
import type { Hold } from "./guard/guard";
import { pruneVersions } from "./versions/prune";
import { type Cause, type Difference, removedCount } from "./versions/records";

/** "3 added, 1 removed"; empty when the URLs and their dates are the same. */
export function describeDifference(difference: Difference): string {
  const counts = { added: difference.added, removed: removedCount(difference), "re-dated": difference.redated };
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${formatCount(count)} ${word}`)
    .join(", ");
}

/** Stores what the draft came to. Call it inside `write`. */
export function sealDraft(draft: Draft, holds: Hold[]): void {
  recordFiles(draft);
  sql(
    `UPDATE Version SET state = 'draft', count = ?, difference = ?, holds = ?, touchedUpTo = ?, complete = ?,
       freshIn = ?, newsUntil = ?, peaks = ? WHERE id = ?`,
  ).run(
    draftCount(draft),
    JSON.stringify(draft.difference),
    JSON.stringify(holds),
    draft.touchedUpTo,
    Number(draft.complete),
    draft.freshIn,
    draft.newsUntil,
    JSON.stringify(draft.peaks),
    draft.id,
  );
}

/** The work is done by now, so a failure here is only logged: the next publication tidies up again. */
export async function tidyUp(siteId: number, work?: () => Promise<unknown>): Promise<void> {
  try {
    await work?.();
    await pruneVersions(siteId);
  } catch (error) {
    log.warn("tidying-failed", { siteId, error });
  }
}

interface Release {
  actor: Actor;
  cause: Cause;
  holds?: Hold[];
  restoredFrom?: number;
  /** Runs in the transaction that moves the pointer. */
  alongside?: () => void;
}

function summary(draft: Draft, { cause, restoredFrom }: Release): string {
  const what = {
    publish: `Published version ${draft.number}`,
    force: `Published version ${draft.number} despite the guard`,
    refresh: `Updated the live files as version ${draft.number}`,
    restore: `Restored version ${restoredFrom} as version ${draft.number}`,
  }[cause];
  const changes = draft.live && describeDifference(draft.difference);
  return `${what}, with ${plural(draftCount(draft), "URL")}${changes ? ` (${changes})` : ""}.`;
}

/** Makes the draft live in one small transaction. */
export async function goLive(draft: Draft, release: Release): Promise<void> {
  const { siteId } = draft;
  const { actor, cause, holds = [], restoredFrom = null } = release;
  await write(() => {
    draft.signal?.throwIfAborted();
    if (isSiteGone(siteId)) {
      throw new AppError("no-such-site", { message: "The site was deleted.", remedy: "Nothing was published." });
    }
    sealDraft(draft, holds);
    sql(
      "UPDATE Version SET state = 'published', cause = ?, restoredFrom = ?, actorName = ?, createdAt = ? WHERE id = ?",
    ).run(cause, restoredFrom, actor.name, Date.now(), draft.id);
    sql("UPDATE Site SET liveVersion = ? WHERE id = ?").run(draft.number, siteId);
    completeMove(siteId, publicRoot(draft.layout.shape.scope));
    release.alongside?.();
  });
  const kind = cause === "restore" ? "version-restored" : "published";
  await tidyUp(siteId, () => recordActivity({ siteId, actor, kind, summary: summary(draft, release) }));
}

/** For a draft that came out the same as the live version: that takes over what the draft has checked. */
export async function confirmLive(draft: Draft): Promise<void> {
  const { siteId, number, layout, touchedUpTo, complete } = draft;
  await write(() => {
    sql("UPDATE Version SET layout = ?, touchedUpTo = ?, complete = ?, peaks = ? WHERE siteId = ? AND number = ?").run(
      JSON.stringify(layout),
      touchedUpTo,
      Number(complete),
      JSON.stringify(draft.peaks),
      siteId,
      number - 1,
    );
    if (draft.live) recordFiles({ ...draft, id: draft.live.id });
  });
  await discardDraft(siteId);
  await tidyUp(siteId);
}
