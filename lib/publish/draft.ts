import { AppError } from "../base/errors";
import { log } from "../base/log";
import { isStored } from "../files/store";
import { withLock } from "../jobs/lock";
import type { Reason } from "../listing/reasons";
import { noDifference } from "../store/publish/difference";
import { discardDraft, insertDraftVersion } from "../store/publish/drafts";
import { closeEntry, type Entry, FIELDS, type StoredEntry } from "../store/publish/entries";
import type { FileRecord } from "../store/publish/files";
import { insertEntries, type NewEntry } from "../store/publish/insert-entries";
import { liveVersion, type Version } from "../store/publish/versions";
import { write } from "../store/transaction";
import { newsUntil } from "./entries/entries";
import { sameData } from "./files/layout";
import { type Series, seriesOf } from "./files/series";
import { removeUnusedFiles } from "./versions/prune";
import { fileRecords } from "./versions/versions";

/** The ids of the pages that enter, leave or change in one series of files. */
export interface SeriesChanges {
  series: Series;
  added: number[];
  left: Set<number>;
  changed: Set<number>;
}

type VersionFields = Pick<
  Version,
  | "id"
  | "siteId"
  | "number"
  | "layout"
  | "difference"
  | "lastDirtyId"
  | "complete"
  | "pagesChangedIn"
  | "newsUntil"
  | "peaks"
>;

/** The next version while it is being made. Its entries are the open ones: those that no version has ended. */
export interface Draft extends VersionFields {
  now: number;
  live: Version | undefined;
  liveFiles: FileRecord[];
  /** The files that it starts from: the live ones, unless it is a restore. */
  baseFiles: FileRecord[];
  /** The files of the draft that it takes the place of, which an editor may have seen. */
  previewedFiles: FileRecord[];
  /** Every page is read and every file written, because the settings changed or a stored file is lost. */
  fullRebuild: boolean;
  /** Whether its XML sitemaps carry a stylesheet. */
  styled: boolean;
  seriesChanges: SeriesChanges[];
  /** Whether any entry was opened or closed, and whether any page was new, changed or removed. */
  entriesDiffer: boolean;
  pagesDiffer: boolean;
  /** Checked before each batch of entries, each file, and going live. */
  signal?: AbortSignal;
  files: Map<string, FileRecord>;
}

function isIntact({ hash, members }: FileRecord): boolean {
  return isStored(hash) && (!members || isStored(members));
}

/** A publication writes lost files anew, but a refresh or a restore has only those files to go by. */
export function assertIntact(files: FileRecord[]): void {
  const lost = files.find((file) => !isIntact(file));
  if (!lost) return;
  const message = `${lost.name} of that version is missing from the data folder.`;
  throw new AppError("file-lost", { message, remedy: "Publish again, which writes the files anew." });
}

/** One publication of a site at a time, among all processes. */
export function withPublishLock<T>(
  siteId: number,
  signal: AbortSignal | undefined,
  work: () => Promise<T>,
): Promise<T> {
  return withLock(`publish-${siteId}`, work, { signal });
}

/** Replaces any earlier draft with a new one for `work`, and discards it if that fails. Needs the publishing lock. */
export async function withDraft<T>(
  {
    siteId,
    layout,
    styled,
    signal,
    previewedFiles = [],
  }: Pick<Draft, "siteId" | "layout" | "styled" | "signal"> & Partial<Pick<Draft, "previewedFiles">>,
  work: (draft: Draft) => Promise<T>,
): Promise<T> {
  await discardDraft(siteId);
  const live = liveVersion(siteId);
  const number = (live?.number ?? 0) + 1;
  const now = Date.now();
  const liveFiles = fileRecords(siteId, number - 1);
  const baseFiles = liveFiles.filter(isIntact);
  const id = await write(() => insertDraftVersion({ siteId, number, createdAt: now, layout }));
  const noChanges = (series: Series): SeriesChanges => ({ series, added: [], left: new Set(), changed: new Set() });
  try {
    return await work({
      id,
      siteId,
      number,
      now,
      layout,
      styled,
      live,
      liveFiles,
      baseFiles,
      previewedFiles,
      fullRebuild: !sameData(live?.layout.shape, layout.shape) || baseFiles.length < liveFiles.length,
      seriesChanges: seriesOf(layout.shape, now).map(noChanges),
      difference: noDifference(),
      entriesDiffer: false,
      pagesDiffer: false,
      lastDirtyId: live?.lastDirtyId ?? 0,
      complete: live?.complete ?? false,
      pagesChangedIn: live?.pagesChangedIn ?? null,
      newsUntil: null,
      signal,
      peaks: live?.peaks ?? [],
      files: new Map(),
    });
  } catch (error) {
    await discardDraft(siteId)
      .then(removeUnusedFiles)
      .catch((cause) => log.warn("draft-left-behind", { siteId, error: cause }));
    throw error;
  }
}

/** Takes a page out of the draft. Call it inside `write`. */
export function removePage(draft: Draft, entry: Pick<StoredEntry, "id" | "pageId">, reason: Reason): void {
  draft.signal?.throwIfAborted();
  closeEntry(entry.id, draft.number, reason);
  draft.difference.removed[reason] = (draft.difference.removed[reason] ?? 0) + 1;
  draft.entriesDiffer = draft.pagesDiffer = true;
  for (const { left } of draft.seriesChanges) left.add(entry.pageId);
}

/** A page's entry, with what the live version says of it. */
export interface EntryUpdate {
  entry: Entry;
  before: StoredEntry | undefined;
}

/** Puts pages into the draft. Call it inside `write`. */
export function placePages(draft: Draft, pages: EntryUpdate[]): void {
  draft.signal?.throwIfAborted();
  const newEntries = pages.map((page) => placePage(draft, page)).filter((newEntry) => newEntry !== undefined);
  insertEntries(draft.siteId, draft.number, newEntries);
}

/** Gives the entry that is to be opened, if the page needs a new one. */
function placePage(draft: Draft, { entry, before }: EntryUpdate): NewEntry | undefined {
  const { pageId } = entry;
  // An article that has merely aged out needs no new entry.
  const old = before && newsUntil(before) <= draft.now ? { ...before, news: null } : before;
  const isMoved = old?.path !== entry.path || old.spelling !== entry.spelling;
  for (const { series, added, left, changed } of draft.seriesChanges) {
    // A news article may have left its file by age, with no change to its entry, so it is always placed again.
    const wasInFile = before && !draft.fullRebuild && !before.news && series.includes(before);
    if (!series.includes(entry)) {
      if (wasInFile || (before?.news && !draft.fullRebuild)) left.add(pageId);
    } else if (!wasInFile) added.push(pageId);
    if (old && (isMoved || series.fields.some((field) => old[field] !== entry[field]))) changed.add(pageId);
  }
  if (old && FIELDS.every((field) => old[field] === entry[field])) return undefined;
  const newOrChanged = !old || old.date !== entry.date || old.revision !== entry.revision;
  if (old) closeEntry(old.id, draft.number, null);
  if (!old) draft.difference.added++;
  else if (old.date !== entry.date) draft.difference.redated++;
  draft.entriesDiffer = true;
  draft.pagesDiffer ||= newOrChanged;
  return { entry, changedIn: newOrChanged && draft.live ? draft.number : (old?.changedIn ?? null) };
}
