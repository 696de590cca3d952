import {
  type BacklogPage,
  backlogPages,
  clearBacklogUpTo,
  ensureListIndexes,
  nextSiteWithBacklog,
  updateSearchIndex,
} from "../../store/pages/list/backlog";
import { addToFolderCount } from "../../store/pages/list/folders";
import { letOthersIn, write } from "../../store/transaction";
import { foldersAbove } from "../../urls/folders";

const BATCH = 1000;

function updateFolderCounts(siteId: number, pages: BacklogPage[]): void {
  const changes = new Map<string, { parent: string; by: number }>();
  for (const { path, isNew, title } of pages) {
    const by = isNew - Number(title === null);
    let parent = "/";
    for (const folder of by === 0 ? [] : foldersAbove(path)) {
      changes.set(folder, { parent, by: by + (changes.get(folder)?.by ?? 0) });
      parent = folder;
    }
  }
  for (const [path, { parent, by }] of changes) addToFolderCount(siteId, parent, path, by);
}

function indexBatch(siteId: number): number {
  const pages = backlogPages(siteId, BATCH);
  updateSearchIndex(siteId, pages);
  updateFolderCounts(siteId, pages);
  clearBacklogUpTo(siteId, pages.at(-1)?.pageId ?? 0);
  return pages.length;
}

/** Brings search and the folder counts up to date, once any site is large enough to need them. */
export async function indexPages(signal?: AbortSignal): Promise<void> {
  if (!(await ensureListIndexes())) return;
  // Sites take turns. A round with no full batch is the last, since a running crawl always leaves something.
  for (let busy = true; busy && !signal?.aborted; ) {
    busy = false;
    for (let siteId = nextSiteWithBacklog(0); siteId; siteId = nextSiteWithBacklog(siteId)) {
      const started = performance.now();
      if ((await write(indexBatch.bind(null, siteId))) === BATCH) busy = true;
      await letOthersIn(started);
    }
  }
}
