import type { Site } from "../../sites/site";
import type { Hold } from "../../store/publish/holds";
import type { Draft } from "../draft";
import { factsAgainstLive, type GuardNotes } from "./facts";
import { guard, nextPeaks } from "./guard";
import { type EarlierOutput, factsAgainstOutput, isUnknownOutput } from "./output-facts";
import { forgottenBaseUrl, lostRobotsRules, readState } from "./output-state";

/** Applies the guard to each sitemap that the draft would replace, and sets the recent sizes (`peaks`) that the next check compares with. */
export async function checkDraft(site: Site, draft: Draft, notes: GuardNotes, output?: EarlierOutput): Promise<Hold[]> {
  const limits = site.settings.guard;
  const live = await factsAgainstLive(draft, notes, limits);
  const inOutput =
    output && isUnknownOutput(site.id, output) ? await factsAgainstOutput(site, draft, output) : undefined;
  const state = readState(output?.guardState ?? "");
  const first = inOutput ? [...guard(inOutput, limits), lostRobotsRules(site, state)] : [];
  const second = guard(live, limits).filter(({ code }) => !first.some((hold) => hold?.code === code));
  const holds = [...first, ...second, forgottenBaseUrl(site, state)].filter((hold) => hold !== undefined);
  // A draft with holds goes live only by force, and its size is then the accepted one.
  draft.peaks = holds.length > 0 ? [] : nextPeaks(inOutput ?? live);
  return holds;
}
