import * as z from "zod";
import { changesBetween } from "../../activity/changes";
import { type Actor, recordActivity } from "../../activity/record";
import { AppError } from "../../base/errors";
import type { Spot } from "../../changes/compare";
import { DATE_SOURCES, type DateSource } from "../../changes/dating";
import { credibleDate, parseDate } from "../../extract/metadata/dates";
import type { Site } from "../../sites/site";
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
const spots = z.array(z.object({ after: z.number(), before: z.number(), size: z.number() }));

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

async function record(site: Site, actor: Actor, path: string, summary: string, undo: DateUndo): Promise<number> {
  await judgePaths(site, [path]);
  const [before, after] = [undo.before, undo.after].map(({ date }) => date && new Date(date).toISOString());
  const changes = changesBetween({ lastmod: before }, { lastmod: after });
  return recordActivity({ siteId: site.id, actor, kind: DATE_ACTIVITY, summary, changes, undo });
}

/** "This was not a real change": the date goes back, and changes in the same places no longer count. */
export async function dismissChange(site: Site, pageId: number, eventId: number, actor: Actor): Promise<EditResult> {
  const done = await write(() => {
    const page = datedPage(site.id, pageId);
    const event = pageEvents(pageId).find(({ id, kind }) => id === eventId && kind === "changed");
    if (!event) {
      throw new AppError("no-such-change", { message: "That change is no longer here.", remedy: "Reload the screen." });
    }
    if (event.dismissed) return undefined;
    setEventDismissed(pageId, eventId, true);
    const after = dateWithoutDismissed(page, pageEvents(pageId));
    savePageDate(pageId, after);

    const known = ignoredSpots(site.id, page.path);
    const places = event.edits.map(({ spot }) => spot);
    // A spot with no block on either side is the whole page.
    const narrow = places.filter(({ after, before, size }) => size <= LARGEST_SPOT && (after !== 0 || before !== 0));
    const addedSpots = narrow.filter((spot) => !isAmong(known, spot));
    saveIgnoredSpots(site.id, page.path, [...known, ...addedSpots].slice(-MOST_SPOTS));
    return { page, after, addedSpots, isWide: narrow.length < places.length };
  });
  if (!done) return { notice: "That change was already marked as not real.", tone: "info" };

  const { page, after, addedSpots, isWide } = done;
  const undo = { pageId, before: dateOf(page), after, dismissedEvent: eventId, addedSpots };
  const summary = `Marked a change to ${displayPath(page.path)} as not real.`;
  const wentBack = after.revision !== page.revision;
  const notice = sentences(
    wentBack ? "The date is back as it was." : "The date stays, because it has moved again since.",
    isWide
      ? "Too much of the page changed to ignore it all from now on: name that part in the site's date settings."
      : "Changes to that part of the page no longer count.",
    wentBack && AT_NEXT_PUBLICATION,
  );
  return { notice, tone: isWide ? "warning" : "success", undoId: await record(site, actor, page.path, summary, undo) };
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
    if (page.date === date) return undefined;
    const addedEvent = insertDateEvent(page, date);
    pruneHistory(pageId);
    const after: PageDate = { date, dateSource: "editor", revision: page.revision };
    savePageDate(pageId, after);
    return { path: page.path, undo: { pageId, before: dateOf(page), after, addedEvent } };
  });
  if (!done) return { notice: "The page has that date already.", tone: "info" };
  const undoId = await record(site, actor, done.path, `Set the date of ${displayPath(done.path)}.`, done.undo);
  return { notice: `Date set. ${AT_NEXT_PUBLICATION}`, tone: "success", undoId };
}

export async function stopIgnoring(site: Site, pageId: number, actor: Actor): Promise<EditResult> {
  const { page, removedSpots } = await write(() => {
    const page = datedPage(site.id, pageId);
    const removedSpots = ignoredSpots(site.id, page.path);
    saveIgnoredSpots(site.id, page.path, []);
    return { page, removedSpots };
  });
  const notice = "Every part of this page counts again.";
  if (removedSpots.length === 0) return { notice, tone: "info" };
  const undo = { pageId, before: dateOf(page), after: dateOf(page), removedSpots };
  const summary = `Stopped ignoring parts of ${displayPath(page.path)}.`;
  return { notice, tone: "success", undoId: await record(site, actor, page.path, summary, undo) };
}

/** Leaves the date alone if it has changed again since the edit. */
export async function undoDateEdit(site: Site, undo: z.output<typeof dateUndo>): Promise<void> {
  const { pageId, before, after, dismissedEvent, addedEvent, addedSpots, removedSpots } = undo;
  const path = await write(() => {
    const page = datedPage(site.id, pageId);
    if (dismissedEvent) setEventDismissed(pageId, dismissedEvent, false);
    if (addedEvent) deleteEvent(pageId, addedEvent);
    savePageDate(pageId, page.date === after.date && page.revision === after.revision ? before : page);
    const kept = ignoredSpots(site.id, page.path).filter((spot) => !isAmong([...addedSpots, ...removedSpots], spot));
    saveIgnoredSpots(site.id, page.path, [...removedSpots, ...kept]);
    return page.path;
  });
  await judgePaths(site, [path]);
}
