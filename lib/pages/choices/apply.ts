import * as z from "zod";
import { hints } from "../../listing/hints";
import { VERDICTS, type Verdict, type VerdictText } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { isActivityInEffect } from "../../store/activity";
import { deleteUndoBatch, undoBatches } from "../../store/pages/choice-undo";
import type { ChoiceFields } from "../../store/pages/choices";
import type { VerdictCounts } from "../../store/pages/counts";
import { verdictAtPath, verdictsAtPaths } from "../../store/pages/pages";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { judgePaths } from "../verdicts/judge";
import { type ChoicePatch, patchChoices, reverseChanges } from "./patches";
import { type Selection, selectedPaths } from "./selection";

/**
 * "keep" also holds for a page that is listed now, and lifts no exclusion. "reset" drops an exclusion or a keep, so that
 * the rules decide again. An edit changes only the fields that it names.
 */
export const choiceAction = z.union([
  z.object({ kind: z.enum(["exclude", "include", "keep", "approve", "reset"]) }),
  hints.partial().extend({ kind: z.literal("edit") }),
]);
export type ChoiceAction = z.infer<typeof choiceAction>;

export interface ChoiceResult {
  changed: number;
  /** The verdicts of the selected URLs afterwards. */
  verdicts: VerdictCounts;
}

type Step = (choice: ChoiceFields, verdict: () => Verdict) => ChoicePatch;

const approve: Step = ({ approved }, verdict) => (approved || verdict() === "awaiting-review" ? { approved: 1 } : {});
const liftExclusion: Step = ({ listing }) => ({ listing: listing === "exclude" ? null : listing });
const keep: Step = (_, verdict) => ((VERDICTS[verdict()] as VerdictText).keepable ? { listing: "keep" } : {});

/**
 * Pages are judged again after each step. "include" sets "keep" only on a page that is still unlisted by then, since
 * "keep" would also exempt it from later rules.
 */
function stepsOf(action: ChoiceAction): Step[] {
  switch (action.kind) {
    case "exclude":
      return [() => ({ listing: "exclude" })];
    case "include":
      return [liftExclusion, approve, keep];
    case "keep":
      return [({ listing }) => (listing === "exclude" ? {} : { listing: "keep" })];
    case "approve":
      return [approve];
    case "reset":
      return [() => ({ listing: null })];
    case "edit": {
      const { changefreq, priority, note } = action;
      return [() => ({ changefreq, priority, note: note === "" ? null : note })];
    }
  }
}

/** Changes choices a batch at a time, and stops if the activity is undone meanwhile. Safe to run twice. */
export async function applyChoice(
  site: Site,
  { chosen, wanted, activityId }: { chosen: Selection; wanted: ChoiceAction; activityId: number },
  signal?: AbortSignal,
): Promise<ChoiceResult> {
  const verdictOf = (path: string): Verdict => verdictAtPath(site.id, path) ?? "unchecked";
  const applied: ChoiceResult = { changed: 0, verdicts: {} };
  for await (const paths of selectedPaths(site.id, chosen)) {
    signal?.throwIfAborted();
    if (!isActivityInEffect(activityId)) break;
    const changed = new Set<string>();
    for (const [index, step] of stepsOf(wanted).entries()) {
      const patched = await write(() =>
        patchChoices(site.id, activityId, paths, (path, choice) => step(choice, () => verdictOf(path))),
      );
      // The first step judges them all: a crash may have left choices stored and not yet judged.
      if (index === 0 || patched.length > 0) {
        const passedOver = await judgePaths(site, index === 0 ? paths : patched);
        await passedOver.fetch(site.id);
      }
      for (const path of patched) changed.add(path);
    }
    applied.changed += changed.size;
    for (const verdict of verdictsAtPaths(site.id, paths))
      applied.verdicts[verdict] = (applied.verdicts[verdict] ?? 0) + 1;
  }
  return applied;
}

/**
 * Puts back what an activity changed, last batch first, and names the URLs that it left alone. A batch's undo record is
 * deleted only once its pages are judged, so a crash loses nothing.
 */
export async function restoreChoices(site: Site, activityId: number, signal?: AbortSignal): Promise<string[]> {
  const leftAlone = new Set<string>();
  for (const { id, changes } of undoBatches(activityId)) {
    signal?.throwIfAborted();
    for (const path of await write(() => reverseChanges(site.id, activityId, changes))) leftAlone.add(path);
    const paths = changes.map(([path]) => path);
    await judgePaths(site, paths);
    await write(() => deleteUndoBatch(id));
  }
  return [...leftAlone].map(displayPath);
}
