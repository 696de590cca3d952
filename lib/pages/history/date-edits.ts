import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { changesBetween } from "../../activity/changes";
import type { Actor } from "../../activity/record";
import type { UndoResult } from "../../activity/undo-result";
import { MINUTE } from "../../base/clock";
import { AppError } from "../../base/errors";
import type { Spot } from "../../changes/compare";
import { DATE_SOURCES, type DateSource } from "../../changes/dating";
import { credibleDate, parseDate } from "../../extract/metadata/dates";
import type { Site } from "../../sites/site";
import { insertActivity } from "../../store/activity";
import { editedSince, recordEdits, reserveActivityId } from "../../store/edits";
import { ignoredSpots, saveIgnoredSpots } from "../../store/pages/choices";
import { type DatedPage, datedPage, insertDateEvent, type PageDate, savePageDate } from "../../store/pages/dates";
import { deleteEvent, type PageEvent, pageEvents, pruneHistory, setEventDismissed } from "../../store/pages/history";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { type EditResult, sentences } from "../edit-result";
import { judgePaths } from "../verdicts/judge";

export const DATE_ACTIVITY = "urls.date";
/** A spot is a run of text blocks in a page. Ignoring a longer one than this would hide real edits. */
const LARGEST_SPOT = 10;
const MOST_SPOTS = 50;
const AT_NEXT_PUBLICATION = "The sitemap follows when it is next published.";

const pageDate = z.object({
  date: z.number().nullable(),
  dateSource: z.enum(Object.keys(DATE_SOURCES) as [DateSource]).nullable(),
  revision: z.number().nullable(),
});
const spots = z.array(
  z.object({ after: z.number(), before: z.number(), size: z.number(), transient: z.boolean().optional() }),
);

export const dateUndo = z.object({
  pageId: z.int(),
  before: pageDate,
  after: pageDate,
  dismissedEvent: z.int().optional(),
  addedEvent: z.int().optional(),
  addedSpots: spots.default([]),
  removedSpots: spots.default([]),
});
type DateUndo = z.input<typeof dateUndo>;

function dateOf({ date, dateSource, revision }: PageDate): PageDate {
  return { date, dateSource, revision };
}

function isAmong(list: Spot[], spot: Spot): boolean {
  return list.some(({ after, before, size }) => after === spot.after && before === spot.before && size === spot.size);
}

/** The page's date as it was before its latest run of dismissed changes. `events` are newest first. */
function dateWithoutDismissed(page: DatedPage, events: PageEvent[]): PageDate {
  let result = dateOf(page);
  for (const event of events) {
    if (event.kind !== "changed" && event.kind !== "reverted" && event.kind !== "dated") continue;
    if (!event.dismissed) break;
    result = { date: event.dateBefore, dateSource: event.dateSourceBefore, revision: event.revisionBefore };
  }
  return result;
}

const dismissalOf = (eventId: number): string => `dismissal ${eventId}`;

function subjectsOf({ before, after, dismissedEvent, addedSpots = [], removedSpots = [] }: DateUndo): string[] {
  return [
    ...(isDeepStrictEqual(before, after) ? [] : ["date"]),
    ...(dismissedEvent ? [dismissalOf(dismissedEvent)] : []),
    ...[...addedSpots, ...removedSpots].map(spotSubject),
  ];
}

function spotSubject({ after, before, size }: Spot): string {
  return `spot ${after} ${before} ${size}`;
}

/** Call inside `write`, with the edit. Returns the id that Undo takes. */
function log(site: Site, actor: Actor, path: string, summary: string, undo: DateUndo): number {
  const [before, after] = [undo.before, undo.after].map(({ date }) => date && new Date(date).toISOString());
  const changes = changesBetween({ lastmod: before }, { lastmod: after });
  const id = insertActivity({ siteId: site.id, actor, kind: DATE_ACTIVITY, summary, changes, undo });
  recordEdits(site.id, id, subjectsOf(undo), path);
  return id;
}

/** "This was not a real change": the date goes back, and changes in the same places no longer count. */
export async function dismissChange(site: Site, pageId: number, eventId: number, actor: Actor): Promise<EditResult> {
  const done = await write(() => {
    const page = datedPage(site.id, pageId);
    const event = pageEvents(pageId).find(({ id, kind }) => id === eventId && kind === "changed");
    if (!event) {
      throw new AppError("no-such-change", { message: "That change is no longer here.", remedy: "Reload the screen." });
    }
    if (event.dismissed) return void recordEdits(site.id, reserveActivityId(), [dismissalOf(eventId)], page.path);
    setEventDismissed(pageId, eventId, true);
    const after = dateWithoutDismissed(page, pageEvents(pageId));
    savePageDate(pageId, after);

    const known = ignoredSpots(site.id, page.path);
    const places = event.edits.map(({ spot }) => spot);
    // A spot with no block on either side is the whole page.
    const narrow = places.filter(({ after, before, size }) => size <= LARGEST_SPOT && (after !== 0 || before !== 0));
    const addedSpots = narrow.filter((spot) => !isAmong(known, spot));
    saveIgnoredSpots(site.id, page.path, [...known, ...addedSpots].slice(-MOST_SPOTS));
    const undo = { pageId, before: dateOf(page), after, dismissedEvent: eventId, addedSpots };
    const undoId = log(site, actor, page.path, `Marked a change to ${displayPath(page.path)} as not real.`, undo);
    return { page, after, undoId, isWide: narrow.length < places.length };
  });
  if (!done) return { notice: "That change was already marked as not real.", tone: "info" };

  const { page, after, undoId, isWide } = done;
  await judgePaths(site, [page.path]);
  const wentBack = after.revision !== page.revision;
  const notice = sentences(
    wentBack ? "The date is back as it was." : "The date stays, because it has moved again since.",
    isWide
      ? "Too much of the page changed to ignore it all from now on: name that part in the site's date settings."
      : "Changes to that part of the page no longer count.",
    wentBack && AT_NEXT_PUBLICATION,
  );
  return { notice, tone: isWide ? "warning" : "success", undoId };
}

function readTypedDate(typed: string, timeZone: string): number {
  const refuse = (message: string, remedy: string): AppError =>
    new AppError("bad-date", { message, remedy, field: "date" });
  const date = parseDate(typed, timeZone);
  if (date === undefined) throw refuse("The date is missing or incomplete.", "Give a day and a time.");
  if (date > Date.now()) throw refuse("That is in the future.", "Give the time at which the page last changed.");
  if (credibleDate(date, Date.now()) === undefined) throw refuse("That is before 1995.", "Check the year.");
  return date;
}

/** The date holds until the page next changes. `typed` is in the editor's zone unless it names another. */
export async function setPageDate(
  site: Site,
  pageId: number,
  { typed, timeZone }: { typed: string; timeZone: string },
  actor: Actor,
): Promise<EditResult> {
  const date = readTypedDate(typed, timeZone);
  const done = await write(() => {
    const page = datedPage(site.id, pageId);
    if (page.revision === null) {
      throw new AppError("not-read", { message: "No page has been read at this URL.", remedy: "Check the URL first." });
    }
    // The form shows no seconds, so its own value must not count as another date.
    if (page.date !== null && [page.date, page.date - (page.date % MINUTE)].includes(date)) return undefined;
    const addedEvent = insertDateEvent(page, date);
    pruneHistory(pageId);
    const after: PageDate = { date, dateSource: "editor", revision: page.revision };
    savePageDate(pageId, after);
    const undo = { pageId, before: dateOf(page), after, addedEvent };
    return { path: page.path, undoId: log(site, actor, page.path, `Set the date of ${displayPath(page.path)}.`, undo) };
  });
  if (!done) return { notice: "The page has that date already.", tone: "info" };
  await judgePaths(site, [done.path]);
  return { notice: `Date set. ${AT_NEXT_PUBLICATION}`, tone: "success", undoId: done.undoId };
}

export async function stopIgnoring(site: Site, pageId: number, actor: Actor): Promise<EditResult> {
  const undoId = await write(() => {
    const page = datedPage(site.id, pageId);
    const removedSpots = ignoredSpots(site.id, page.path);
    if (removedSpots.length === 0) return undefined;
    saveIgnoredSpots(site.id, page.path, []);
    const undo = { pageId, before: dateOf(page), after: dateOf(page), removedSpots };
    return log(site, actor, page.path, `Stopped ignoring parts of ${displayPath(page.path)}.`, undo);
  });
  return { notice: "Every part of this page counts again.", tone: undoId ? "success" : "info", undoId };
}

/** Leaves the date alone if it has moved again since the edit. */
export async function undoDateEdit(
  site: Site,
  undo: z.output<typeof dateUndo>,
  activityId: number,
): Promise<UndoResult> {
  const { pageId, before, after, dismissedEvent, addedEvent } = undo;
  const { path, ...result } = await write(() => {
    const page = datedPage(site.id, pageId);
    const { path } = page;
    const later = editedSince(site.id, activityId, path);
    const isAsLeft = page.date === after.date && page.revision === after.revision && !later.has("date");
    const leftAlone = isAsLeft || isDeepStrictEqual(before, after) ? [] : [`the date of ${displayPath(path)}`];
    if (dismissedEvent && later.has(dismissalOf(dismissedEvent))) {
      return { path, restored: false, leftAlone: [`the change to ${displayPath(path)}`] };
    }
    if (addedEvent && !isAsLeft) return { path, restored: false, leftAlone };
    if (dismissedEvent) setEventDismissed(pageId, dismissedEvent, false);
    if (addedEvent) deleteEvent(pageId, addedEvent);
    savePageDate(pageId, isAsLeft ? before : page);

    const all = [...undo.addedSpots, ...undo.removedSpots];
    const own = all.filter((spot) => !later.has(spotSubject(spot)));
    if (own.length < all.length) leftAlone.push(`the ignored parts of ${displayPath(path)}`);
    const kept = ignoredSpots(site.id, path).filter((spot) => !isAmong(own, spot));
    saveIgnoredSpots(site.id, path, [...undo.removedSpots.filter((spot) => own.includes(spot)), ...kept]);
    return { path, restored: undo.removedSpots.length === 0 || own.length > 0, leftAlone };
  });
  await judgePaths(site, [path]);
  return result;
}
