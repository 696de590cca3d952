import * as z from "zod";
import { hints } from "../../listing/hints";
import { VERDICTS, type Verdict, type VerdictText } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { isActivityInEffect } from "../../store/activity";
import { deleteUndoBatch } from "../../store/pages/choice-undo";
import type { ChoiceFields } from "../../store/pages/choices";
import type { VerdictCounts } from "../../store/pages/counts";
import { verdictAtPath } from "../../store/pages/pages";
import { write } from "../../store/transaction";
import { judgePaths } from "../verdicts/judge";
import { type ChoicePatch, patchChoices, restoreLastBatch } from "./choice-store";
import { type Selection, selectedPaths } from "./selection";

/** "reset" drops an exclusion or a keep, so that the rules decide again. An edit changes only the fields that it names. */
export const wish = z.union([
  z.object({ kind: z.enum(["exclude", "include", "approve", "reset"]) }),
  hints.partial().extend({ kind: z.literal("edit") }),
]);
export type Wish = z.infer<typeof wish>;

export interface Applied {
  changed: number;
  /** Where the selected URLs stand now. */
  verdicts: VerdictCounts;
}

type Step = (choice: ChoiceFields, verdict: () => Verdict) => ChoicePatch;

const approve: Step = (_, verdict) => (verdict() === "awaiting-review" ? { approved: 1 } : {});
const liftExclusion: Step = ({ listing }) => (listing === "exclude" ? { listing: null } : {});
const keep: Step = (_, verdict) => ((VERDICTS[verdict()] as VerdictText).keepable ? { listing: "keep" } : {});

/** Including does the least that lists a page, since a needless "keep" would shield it from later rules. */
function stepsOf(wanted: Wish): Step[] {
  switch (wanted.kind) {
    case "exclude":
      return [() => ({ listing: "exclude" })];
    case "include":
      return [liftExclusion, approve, keep];
    case "approve":
      return [approve];
    case "reset":
      return [() => ({ listing: null })];
    case "edit": {
      const { changefreq, priority, note } = wanted;
      return [() => ({ changefreq, priority, note: note === "" ? null : note })];
    }
  }
}

/** Changes choices a batch at a time, and stops if the activity is undone meanwhile. A repeat does no harm. */
export async function applyChoice(
  site: Site,
  { chosen, wanted, activityId }: { chosen: Selection; wanted: Wish; activityId: number },
  signal?: AbortSignal,
): Promise<Applied> {
  const verdictOf = (path: string): Verdict => verdictAtPath(site.id, path) ?? "unchecked";
  const applied: Applied = { changed: 0, verdicts: {} };
  for await (const paths of selectedPaths(site.id, chosen)) {
    signal?.throwIfAborted();
    if (!isActivityInEffect(activityId)) break;
    const changed = new Set<string>();
    for (const [index, step] of stepsOf(wanted).entries()) {
      const patched = await write(() =>
        patchChoices(site.id, activityId, paths, (path, choice) => step(choice, () => verdictOf(path))),
      );
      // The first step judges them all: a crash may have left choices stored and not yet judged.
      if (index === 0 || patched.length > 0) await judgePaths(site, index === 0 ? paths : patched);
      for (const path of patched) changed.add(path);
    }
    applied.changed += changed.size;
    for (const verdict of paths.map(verdictOf)) applied.verdicts[verdict] = (applied.verdicts[verdict] ?? 0) + 1;
  }
  return applied;
}

/** Puts back what an activity changed, last batch first. A batch is forgotten only once judged, in case of a crash. */
export async function restoreChoices(site: Site, activityId: number, signal?: AbortSignal): Promise<void> {
  for (;;) {
    signal?.throwIfAborted();
    const batch = await write(() => restoreLastBatch(site.id, activityId));
    if (!batch) return;
    await judgePaths(site, batch.paths);
    await write(() => deleteUndoBatch(batch.id));
  }
}
