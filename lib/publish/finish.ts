import { type Actor, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { log } from "../base/log";
import { formatCount, plural } from "../base/words";
import { type Difference, removedCount } from "../store/publish/difference";
import { discardDraft, saveDraftVersion, setLiveVersion, updateVersionProgress } from "../store/publish/drafts";
import { replaceVersionFiles } from "../store/publish/files";
import type { Hold } from "../store/publish/holds";
import { completeMove } from "../store/publish/moves";
import type { Cause } from "../store/publish/versions";
import { isSiteGone } from "../store/site-deletion";
import { write } from "../store/transaction";
import { publicRoot } from "../urls/scope";
import type { Draft } from "./draft";
import { draftCount } from "./guard/facts";
import { pruneVersions } from "./versions/prune";

/** "3 added, 1 removed"; empty when the URLs and their dates are the same. */
export function describeDifference(difference: Difference): string {
  const counts = { added: difference.added, removed: removedCount(difference), "lastmod updated": difference.redated };
  return Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([word, count]) => `${formatCount(count)} ${word}`)
    .join(", ");
}

/** Stores the finished draft and its files. Call it inside `write`. */
export function saveDraft(draft: Draft, holds: Hold[]): void {
  replaceVersionFiles(draft.id, draft.files.values());
  saveDraftVersion({ ...draft, count: draftCount(draft), holds });
}

/** Runs `work` and prunes old versions, once the outcome is committed. A failure is only logged, as the next call prunes too. */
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
  /** Runs in the transaction that makes the version live. */
  alongside?: () => void;
}

function summary(draft: Draft, { cause, restoredFrom }: Release): string {
  const what = {
    publish: `Published version ${draft.number}`,
    force: `Published version ${draft.number} despite the safety check`,
    refresh: `Updated the live sitemaps as version ${draft.number}`,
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
    saveDraft(draft, holds);
    setLiveVersion(draft, { cause, restoredFrom, actorName: actor.name });
    completeMove(siteId, publicRoot(draft.layout.shape.scope));
    release.alongside?.();
  });
  const kind = cause === "restore" ? "version-restored" : "published";
  await tidyUp(siteId, () => recordActivity({ siteId, actor, kind, summary: summary(draft, release) }));
}

/** Discards a draft that equals the live version, which is marked as up to date so that no page is read twice. */
export async function confirmLive(draft: Draft): Promise<void> {
  const { siteId, live } = draft;
  await write(() => {
    if (!live) return;
    updateVersionProgress(live.id, draft);
    replaceVersionFiles(live.id, draft.files.values());
  });
  await discardDraft(siteId);
  await tidyUp(siteId);
}
