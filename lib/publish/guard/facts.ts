import { isFuture } from "../../base/clock";
import type { Reason } from "../../listing/reasons";
import type { GuardSettings } from "../../settings/guard-settings";
import { slices } from "../../store/publish/bulk";
import { removedCount } from "../../store/publish/difference";
import { type Entry, entryPathsAndLanguages } from "../../store/publish/entries";
import { entriesBetween } from "../../store/publish/entry-changes";
import { publishedRevision, unlistedCounts, wasDatedByEditor, wasFoundByCrawl } from "../../store/publish/guard";
import { isPendingMove } from "../../store/publish/moves";
import { publicRoot } from "../../urls/scope";
import type { Draft } from "../draft";
import { GroupCounter } from "./groups";
import type { ByReason } from "./guard";
import { type GuardFacts, type OnePageLoss, reachesOnePageLimit, total, type UrlGroup } from "./guard";
import { countNewArticles } from "./new-articles";
import { largestOnePageLoss } from "./one-page-loss";

/** What the guard needs to know, gathered while a draft's entries are written. Editors' own changes are left out. */
export interface GuardNotes {
  /** Pages that an editor's choice had kept out until now. */
  included: Set<number>;
  groups: GroupCounter;
  lost: number[];
  lostByReason: ByReason;
  added: number[];
  redated: number;
}

export function newGuardNotes(siteFolder: string): GuardNotes {
  return {
    included: new Set(),
    groups: new GroupCounter(siteFolder),
    lost: [],
    lostByReason: {},
    added: [],
    redated: 0,
  };
}

export function noteLoss(notes: GuardNotes, entry: Pick<Entry, "pageId" | "path" | "language">, reason: Reason): void {
  notes.lost.push(entry.pageId);
  notes.lostByReason[reason] = (notes.lostByReason[reason] ?? 0) + 1;
  notes.groups.countLost(entry, reason);
}

/** Counts a page that is added or re-dated, unless an editor did that or the date was in the future. */
export function noteChange(notes: GuardNotes, { pageId, date }: Entry, before: Entry | undefined): void {
  if (!before && !notes.included.has(pageId) && wasFoundByCrawl(pageId)) notes.added.push(pageId);
  if (before && before.date !== date && !isFuture(before.date ?? 0) && !wasDatedByEditor(pageId)) notes.redated++;
}

/** The sizes of the groups take a pass over the live version, which is skipped unless one lost enough to matter. */
async function sizedGroups(draft: Draft, { groups }: GuardNotes, limits: GuardSettings): Promise<UrlGroup[]> {
  const least = (limits.partUrls * limits.partPercent) / 100;
  if (!groups.withLosses().some(({ lost }) => total(lost) > least)) return [];
  for await (const ids of slices(entriesBetween(draft.siteId, 0, draft.number - 1))) {
    for (const entry of entryPathsAndLanguages(ids)) groups.countPublished(entry);
  }
  return groups.withLosses();
}

function onePageLoss({ siteId, number }: Draft, { lost }: GuardNotes): Promise<OnePageLoss | undefined> {
  return largestOnePageLoss(siteId, lost, {
    hasUrl: ({ id }) => publishedRevision(id, number - 1) !== undefined,
    hasContent: ({ id, revision }) => publishedRevision(id, number - 1)?.revision === revision,
  });
}

function newArticles({ siteId, now }: Draft, notes: GuardNotes): Promise<number> {
  const added = new Set(notes.added);
  return countNewArticles(siteId, ({ id }) => added.has(id), now);
}

export function draftCount({ live, difference }: Draft): number {
  return (live?.count ?? 0) + difference.added - removedCount(difference);
}

/** How the draft would move a site that is published under `from`. */
export function moveFrom(from: string, { siteId, layout }: Draft): GuardFacts["move"] {
  const to = publicRoot(layout.shape.scope);
  return from === to ? undefined : { from, to, byEditor: isPendingMove(siteId, to) };
}

/** Compares a draft with the live version. */
export async function factsAgainstLive(draft: Draft, notes: GuardNotes, limits: GuardSettings): Promise<GuardFacts> {
  const { live } = draft;
  const before = live?.count ?? 0;
  return {
    now: draft.now,
    before,
    after: draftCount(draft),
    unlisted: unlistedCounts(draft.siteId),
    removed: draft.difference.removed,
    lost: notes.lostByReason,
    groups: await sizedGroups(draft, notes, limits),
    onePage: reachesOnePageLimit(notes.lost.length, before, limits) ? await onePageLoss(draft, notes) : undefined,
    peaks: live?.peaks ?? [],
    // A stored page that the crawl did not get to, or that has only begun to fail, keeps its verdict.
    unreached: 0,
    failing: 0,
    added: notes.added.length,
    redated: notes.redated,
    newArticles: notes.added.length >= limits.growthUrls ? await newArticles(draft, notes) : 0,
    sinceComplete: live?.complete ?? false,
    move: live && moveFrom(publicRoot(live.layout.shape.scope), draft),
  };
}
