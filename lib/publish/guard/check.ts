import type { Site } from "../../sites/site";
import type { Draft } from "../draft";
import { factsAgainstLive, type GuardNotes } from "./facts";
import { guard, type Hold, nextPeaks } from "./guard";
import { type EarlierOutput, factsAgainstOutput, isUnknownOutput } from "./output-facts";

/** Applies the guard to each sitemap that the draft would replace, and gives the draft its peaks. */
export async function checkDraft(site: Site, draft: Draft, notes: GuardNotes, output?: EarlierOutput): Promise<Hold[]> {
  const limits = site.settings.guard;
  const live = await factsAgainstLive(draft, notes, limits);
  const left = output && isUnknownOutput(site.id, output) ? await factsAgainstOutput(site, draft, output) : undefined;
  const first = left ? guard(left, limits) : [];
  const holds = [...first, ...guard(live, limits).filter(({ code }) => !first.some((hold) => hold.code === code))];
  // A draft with holds goes live only by force, and its size is then the accepted one.
  draft.peaks = holds.length > 0 ? [] : nextPeaks(left ?? live);
  return holds;
}
