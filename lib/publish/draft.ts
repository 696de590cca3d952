import { AppError } from "../base/errors";
import { log } from "../base/log";
import { isStored } from "../files/store";
import { withLock } from "../jobs/lock";
import type { Reason } from "../listing/reasons";
import { sql } from "../store/database/sql";
import type { Peak } from "../store/publish/guard";
import { write } from "../store/transaction";
import { closeEntry, type Entry, FIELDS, inSteps, newsUntil, type StoredEntry } from "./entries/entries";
import { insertEntries, type Opening } from "./entries/insert-entries";
import { type Layout, sameData } from "./files/layout";
import { type Series, seriesOf } from "./files/series";
import { sweepStore } from "./versions/prune";
import { type Difference, liveNumber, liveVersion, noDifference, type Version } from "./versions/records";
import { type FileRecord, fileRecords } from "./versions/versions";

/** What a draft does to one run of files, by page id. */
export interface Movement {
  series: Series;
  arrivals: number[];
  left: Set<number>;
  changed: Set<number>;
}

/** The next version while it is being made. Its entries are the open ones. */
export interface Draft {
  id: number;
  siteId: number;
  number: number;
  now: number;
  layout: Layout;
  live: Version | undefined;
  liveFiles: FileRecord[];
  /** The files that it starts from: the live ones, unless it is a restore. */
  baseFiles: FileRecord[];
  /** Every page is read and every file written, because more has changed than pages. */
  afresh: boolean;
  movements: Movement[];
  difference: Difference;
  /** Whether any entry was opened or closed, and whether any page was new, changed or removed. */
  entriesDiffer: boolean;
  pagesDiffer: boolean;
  touchedUpTo: number;
  complete: boolean;
  freshIn: number | null;
  newsUntil: number | null;
  peaks: Peak[];
  /** Checked before each batch of entries, each file, and going live. */
  signal?: AbortSignal;
  files: Map<string, FileRecord>;
}

/** Takes back a finished or half-made draft. The Version row goes last, so a kill part-way is noticed next time. */
export async function discardDraft(siteId: number): Promise<void> {
  const live = liveNumber(siteId);
  if (!sql("SELECT 1 FROM Version WHERE siteId = ? AND number > ?").get(siteId, live)) return;
  await write(() => sql("UPDATE Version SET state = 'building' WHERE siteId = ? AND number > ?").run(siteId, live));
  const rows = (column: string): string => `id IN (SELECT id FROM Entry WHERE siteId = ? AND ${column} > ? LIMIT ?)`;
  await inSteps(`DELETE FROM Entry WHERE ${rows("fromVersion")}`, siteId, live);
  await inSteps(`UPDATE Entry SET toVersion = NULL, reason = NULL WHERE ${rows("toVersion")}`, siteId, live);
  await write(() => sql("DELETE FROM Version WHERE siteId = ? AND number > ?").run(siteId, live));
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

/** Replaces any earlier draft with a new one for `work`, and takes that back if it fails. Needs the publishing lock. */
export async function withDraft<T>(
  { siteId, layout, signal }: Pick<Draft, "siteId" | "layout" | "signal">,
  work: (draft: Draft) => Promise<T>,
): Promise<T> {
  await discardDraft(siteId);
  const live = liveVersion(siteId);
  const number = (live?.number ?? 0) + 1;
  const now = Date.now();
  const liveFiles = fileRecords(siteId, number - 1);
  const baseFiles = liveFiles.filter(isIntact);
  const insert =
    "INSERT INTO Version (siteId, number, createdAt, layout, touchedUpTo, complete) VALUES (?, ?, ?, ?, 0, 0)";
  const { lastInsertRowid } = await write(() => sql(insert).run(siteId, number, now, JSON.stringify(layout)));
  const movement = (series: Series): Movement => ({ series, arrivals: [], left: new Set(), changed: new Set() });
  try {
    return await work({
      id: Number(lastInsertRowid),
      siteId,
      number,
      now,
      layout,
      live,
      liveFiles,
      baseFiles,
      afresh: !sameData(live?.layout.shape, layout.shape) || baseFiles.length < liveFiles.length,
      movements: seriesOf(layout.shape, now).map(movement),
      difference: noDifference(),
      entriesDiffer: false,
      pagesDiffer: false,
      touchedUpTo: live?.touchedUpTo ?? 0,
      complete: live?.complete ?? false,
      freshIn: live?.freshIn ?? null,
      newsUntil: null,
      signal,
      peaks: live?.peaks ?? [],
      files: new Map(),
    });
  } catch (error) {
    await discardDraft(siteId)
      .then(sweepStore)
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
  for (const { left } of draft.movements) left.add(entry.pageId);
}

/** A page's entry, with what the live version says of it. */
export interface Placing {
  entry: Entry;
  before: StoredEntry | undefined;
}

/** Puts pages into the draft. Call it inside `write`. */
export function placePages(draft: Draft, pages: Placing[]): void {
  draft.signal?.throwIfAborted();
  const openings = pages.map((page) => placePage(draft, page)).filter((opening) => opening !== undefined);
  insertEntries(draft.siteId, draft.number, openings);
}

/** Gives the entry that is to be opened, if the page needs a new one. */
function placePage(draft: Draft, { entry, before }: Placing): Opening | undefined {
  const { pageId } = entry;
  // An article that has merely aged out needs no new entry.
  const old = before && newsUntil(before) <= draft.now ? { ...before, news: null } : before;
  for (const { series, arrivals, left, changed } of draft.movements) {
    // An article may have aged out of its file with no change to its entry.
    const settled = before && !draft.afresh && !before.news && series.holds(before);
    if (!series.holds(entry)) {
      if (settled || (before?.news && !draft.afresh)) left.add(pageId);
    } else if (!settled) arrivals.push(pageId);
    if (old && (old.spelling !== entry.spelling || series.fields.some((field) => old[field] !== entry[field]))) {
      changed.add(pageId);
    }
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
