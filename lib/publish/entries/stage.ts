import { CHOSEN_REASONS, CLEANUP_REASONS, type Reason } from "../../listing/reasons";
import type { Omission } from "../../sitemaps/omissions";
import type { Site } from "../../sites/site";
import { findingOf } from "../../store/cleanup/survey";
import { BATCH, slices } from "../../store/publish/bulk";
import { dirtyPagesBetween, lastDirtyId } from "../../store/publish/dirty-pages";
import { unlistedEntries, wholeOpenEntries } from "../../store/publish/entries";
import { addOmissions, deletePageOmissions, hasOmissions } from "../../store/publish/omissions";
import { allListedPages, type ListedPage, listedPagesAmong, translatedPagesAnd } from "../../store/publish/pages";
import { hasCompleteCrawl, hasTranslatedPages, listedCount } from "../../store/publish/site-facts";
import { write } from "../../store/transaction";
import { type Draft, placePages, removePage } from "../draft";
import { writeFirstFiles } from "../files/first-files";
import { chosenRemovals } from "../guard/chosen";
import { type GuardNotes, noteChange, noteLoss } from "../guard/facts";
import { entryBuilder, firstPublished } from "./describe";
import { stageFirstEntries } from "./first-entries";

/** With more dirty pages than this, walking the whole site in order of path is faster than sorting them. */
const MOST_TO_SORT = 20_000;

interface DirtyPages {
  pageIds: number[];
  affectsAlternates: boolean;
}

/** A page that is listed although Clean-up has a finding on it was kept by an editor. */
function wasLetIn(pageId: number, reasonBefore: Reason): boolean {
  return (
    CHOSEN_REASONS.includes(reasonBefore) || (CLEANUP_REASONS.includes(reasonBefore) && findingOf(pageId) !== null)
  );
}

/** The pages that changed since the live version, each once. Those that an editor included are noted for the guard. */
async function readDirtyPages(draft: Draft, afterId: number, notes: GuardNotes): Promise<DirtyPages> {
  const pageIds = new Set<number>();
  let affectsAlternates = false;
  for await (const pages of dirtyPagesBetween(draft.siteId, afterId, draft.lastDirtyId)) {
    for (const page of pages) {
      pageIds.add(page.pageId);
      affectsAlternates ||= Boolean(page.affectsAlternates);
      if (wasLetIn(page.pageId, page.verdictBefore as Reason)) notes.included.add(page.pageId);
    }
  }
  return { pageIds: [...pageIds], affectsAlternates };
}

/** The listed pages whose entry may have to change, in order of path. */
function pagesToRead(draft: Draft, { pageIds, affectsAlternates }: DirtyPages): AsyncGenerator<ListedPage[]> {
  const { siteId, fullRebuild, live, layout } = draft;
  if (fullRebuild || live?.layout.rules !== layout.rules || pageIds.length > MOST_TO_SORT)
    return allListedPages(siteId);
  if (affectsAlternates && hasTranslatedPages(siteId)) return translatedPagesAnd(siteId, pageIds);
  return listedPagesAmong(pageIds);
}

async function removeUnlisted(site: Site, draft: Draft, pageIds: number[], notes: GuardNotes): Promise<void> {
  const isChosen = chosenRemovals(site);
  for await (const ids of slices(pageIds)) {
    await write(() => {
      for (const entry of unlistedEntries(ids)) {
        // A page with no verdict was deleted, which happens only long after it was last found.
        const reason = entry.verdict ?? "not-found";
        removePage(draft, entry, reason);
        if (!isChosen(entry.path, reason, Boolean(entry.isUnchanged))) noteLoss(notes, entry, reason);
      }
    });
    await write(() => deletePageOmissions(ids));
  }
}

/** Brings the draft's entries up to date with the site's pages, reading only those that may have changed. */
export async function stagePages(site: Site, draft: Draft, notes: GuardNotes): Promise<void> {
  const siteId = site.id;
  const afterId = draft.lastDirtyId;
  draft.lastDirtyId = Math.max(lastDirtyId(siteId), afterId);
  draft.complete = hasCompleteCrawl(siteId);
  if (!draft.live && listedCount(siteId) > BATCH) {
    await stageFirstEntries(site, draft);
    return writeFirstFiles(draft);
  }
  const dirty = await readDirtyPages(draft, afterId, notes);
  await removeUnlisted(site, draft, dirty.pageIds, notes);

  const describe = entryBuilder(site, draft.layout.shape, draft.now);
  const hadOmissions = hasOmissions(siteId);
  for await (const pages of pagesToRead(draft, dirty)) {
    const ids = pages.map((page) => page.id);
    const published = new Map((draft.live ? wholeOpenEntries(ids) : []).map((entry) => [entry.pageId, entry]));
    const described = pages.map((page) => {
      const omitted: Omission[] = [];
      const entry = describe(page, omitted);
      const before = published.get(page.id);
      if (entry.news && before?.news) entry.news = firstPublished(entry.news, before.news, draft.now);
      if (draft.live) noteChange(notes, entry, before);
      return { entry, before, omitted };
    });
    await write(() => {
      placePages(draft, described);
      if (hadOmissions) deletePageOmissions(ids);
      addOmissions(siteId, described);
    });
  }
  if (draft.live && draft.pagesDiffer) draft.pagesChangedIn = draft.number;
}
