import type { Site } from "../../sites/site";
import {
  addOutboxFiles,
  addOutboxPages,
  type FileChange,
  OUTBOX_BATCH,
  type OutboxPage,
  outboxFiles,
  outboxPagesAfter,
  removeFromOutbox,
  setOutboxState,
} from "../../store/submit/outbox";
import { listedPage, type PageChange } from "../../store/submit/pages";
import { batches, write } from "../../store/transaction";
import type { Engine } from "../engines/lookup";

export async function queuePages(engineId: number, pages: PageChange[], version: number | null): Promise<number> {
  for (let start = 0; start < pages.length; start += OUTBOX_BATCH) {
    await write(() => addOutboxPages(engineId, pages.slice(start, start + OUTBOX_BATCH), version));
  }
  return pages.length;
}

/**
 * Makes the outbox hold exactly these files, and returns how many are new to it. One that is there unchanged keeps its
 * state, a refusal included. Call inside `write`.
 */
export function replaceFiles(engineId: number, files: FileChange[], version: number | null): number {
  const before = new Map(outboxFiles(engineId).map((file) => [file.url, file]));
  const wanted = new Set(files.map(({ url }) => url));
  removeFromOutbox([...before.values()].filter(({ url }) => !wanted.has(url)));
  const added = files.filter(({ url, fingerprint, change }) => {
    const old = before.get(url);
    return old?.fingerprint !== fingerprint || old.change !== change;
  });
  addOutboxFiles(engineId, added, version);
  return added.length;
}

/** Queues withheld pages that are included again, and forgets those whose exclusion has been published. */
export async function reviewWithheld(site: Site, engine: Engine): Promise<void> {
  const isListed = ({ path }: OutboxPage): boolean => listedPage(site.id, path, site.liveVersion ?? 0) !== undefined;
  for await (const pages of batches((after) => outboxPagesAfter(engine, "withheld", after))) {
    const included = pages.filter(({ excluded }) => !excluded);
    await write(() => {
      setOutboxState(included, "queued");
      removeFromOutbox(pages.filter((page) => page.excluded && !isListed(page)));
    });
  }
}

/** Up to `limit` queued pages. Any that an editor has excluded since they were queued are withheld instead. */
export async function nextPages(engine: Engine, limit: number): Promise<OutboxPage[]> {
  const pages: OutboxPage[] = [];
  const pagesAfter = (after: number): OutboxPage[] =>
    outboxPagesAfter(engine, "queued", after, Math.min(OUTBOX_BATCH, limit - pages.length));
  for await (const batch of batches(pagesAfter)) {
    const withheld = batch.filter(({ excluded }) => excluded);
    if (withheld.length > 0) await write(() => setOutboxState(withheld, "withheld"));
    pages.push(...batch.filter(({ excluded }) => !excluded));
  }
  return pages;
}
