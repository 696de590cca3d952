import type { Reason } from "../../listing/reasons";
import type { GuardSettings } from "../../settings/file-settings";
import { topFolder } from "../../sitemaps/sections";
import { sql } from "../../store/database/sql";
import { displayPath } from "../../urls/identity";
import type { Draft } from "../draft";
import { type Entry, slices } from "../entries/entries";
import { removedCount } from "../versions/records";
import { entriesBetween } from "../versions/versions";
import type { GuardFacts, Part } from "./guard";

type Placed = Pick<Entry, "path" | "language">;

/** What the guard needs to know, gathered while a draft's entries are written. */
export interface GuardNotes {
  siteFolder: string;
  /** Pages that an editor's choice had kept out. */
  letIn: Set<number>;
  /** Those that lost a URL, by kind and name. */
  parts: Map<string, Part>;
  added: number;
  redated: number;
}

export function newGuardNotes(siteFolder: string): GuardNotes {
  return { siteFolder, letIn: new Set(), parts: new Map(), added: 0, redated: 0 };
}

/** A page in `de-CH` is in `de` too. */
function partsOf({ siteFolder }: GuardNotes, { path, language }: Placed): [Part["kind"], string][] {
  const folder = topFolder(siteFolder, path);
  const parts: [Part["kind"], string][] = folder ? [["folder", `${siteFolder}${folder}/`]] : [];
  if (language) for (const tag of new Set([language, language.split("-")[0] ?? ""])) parts.push(["language", tag]);
  return parts;
}

export function noteLoss(notes: GuardNotes, entry: Placed, reason: Reason): void {
  for (const [kind, name] of partsOf(notes, entry)) {
    const part = notes.parts.get(kind + name) ?? { kind, name: displayPath(name), size: 0, lost: {} };
    part.lost[reason] = (part.lost[reason] ?? 0) + 1;
    notes.parts.set(kind + name, part);
  }
}

/** Counts a page that is added or re-dated, unless an editor did that. */
export function noteTurn(notes: GuardNotes, entry: Entry, before: Entry | undefined): void {
  const is = (condition: string): unknown => sql(`SELECT 1 FROM Page WHERE id = ? AND ${condition}`).get(entry.pageId);
  if (!before && !notes.letIn.has(entry.pageId) && is("foundIn IS NOT NULL")) notes.added++;
  if (before && before.date !== entry.date && is("dateSource IS NOT 'editor'")) notes.redated++;
}

/** The parts that lost enough to matter, with their sizes, which takes a pass over the live version. */
async function sizedParts(draft: Draft, notes: GuardNotes, limits: GuardSettings): Promise<Part[]> {
  const least = (limits.partUrls * limits.partPercent) / 100;
  const hit = new Map([...notes.parts].filter(([, part]) => removedCount({ removed: part.lost }) > least));
  if (hit.size === 0) return [];
  const read = sql<Placed>(
    "SELECT e.path, e.language FROM json_each(?) chosen CROSS JOIN Entry e ON e.id = chosen.value",
  );
  for await (const ids of slices(entriesBetween(draft.siteId, 0, draft.number - 1))) {
    for (const [kind, name] of read.all(JSON.stringify(ids)).flatMap((entry) => partsOf(notes, entry))) {
      const part = hit.get(kind + name);
      if (part) part.size++;
    }
  }
  // A language with one regional form would otherwise be named twice.
  const repeats = ({ kind, name, size }: Part): boolean =>
    kind === "language" && name.includes("-") && hit.get(kind + name.split("-")[0])?.size === size;
  return [...hit.values()].filter((part) => !repeats(part));
}

export function draftCount({ live, difference }: Draft): number {
  return (live?.count ?? 0) + difference.added - removedCount(difference);
}

export async function guardFacts(draft: Draft, notes: GuardNotes, limits: GuardSettings): Promise<GuardFacts> {
  const tallies = sql<[Reason, number]>("SELECT verdict, count FROM Tally WHERE siteId = ? AND verdict <> 'listed'");
  return {
    before: draft.live?.count ?? 0,
    after: draftCount(draft),
    unlisted: Object.fromEntries(tallies.raw().all(draft.siteId)),
    removed: draft.difference.removed,
    parts: await sizedParts(draft, notes, limits),
    added: notes.added,
    redated: notes.redated,
    sinceComplete: draft.live?.complete ?? false,
  };
}
