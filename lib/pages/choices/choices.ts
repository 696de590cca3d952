import * as z from "zod";
import { type Actor, recordActivity } from "../../activity/record";
import { describeLeftAlone, type UndoResult } from "../../activity/undo-result";
import { plural, shorten } from "../../base/words";
import { enqueue } from "../../jobs/queue";
import { type Reason, VERDICTS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { deleteActivity, updateActivity } from "../../store/activity";
import { undoBatches } from "../../store/pages/choice-undo";
import type { VerdictCounts } from "../../store/pages/counts";
import { displayPath } from "../../urls/identity";
import { type EditResult, IN_BACKGROUND, STILL_IN_SEARCH, sentences } from "../edit-result";
import { chooseJob, undoChoiceJob } from "../jobs";
import { applyChoice, type ChoiceAction, restoreChoices } from "./apply";
import { hintChanges } from "./log";
import { isAnyReversible } from "./patches";
import { countSelected, freezeSelection, type Selection, selectedPaths } from "./selection";

export const CHOICE_ACTIVITY = "urls.choice";
export const choiceUndo = z.object({ activityId: z.int(), large: z.boolean() });

/** A change to more URLs than this is queued for the worker. */
export const INLINE_LIMIT = 1000;

const VERBS: Record<ChoiceAction["kind"], { doing: string; done: string }> = {
  exclude: { doing: "Excluding", done: "Excluded" },
  include: { doing: "Including", done: "Included" },
  keep: { doing: "Keeping", done: "Kept" },
  approve: { doing: "Approving", done: "Approved" },
  reset: { doing: "Resetting", done: "Reset" },
  edit: { doing: "Updating", done: "Updated" },
};

/** Why URLs that an editor wanted listed are not, and what to change. */
function reasonsNotListed(verdicts: VerdictCounts): string[] {
  return (Object.entries(verdicts) as [Reason | "listed", number][])
    .filter(([verdict]) => verdict !== "listed")
    .map(([verdict, count]) => {
      if (verdict === "unchecked")
        return `${plural(count, "URL")} will go in the sitemap once fetched, if the site allows it.`;
      const { label, remedy } = VERDICTS[verdict];
      return `${plural(count, "URL")} cannot go in the sitemap (${label}). ${remedy}`;
    });
}

async function firstPath(siteId: number, chosen: Selection): Promise<string | undefined> {
  for await (const [path] of selectedPaths(siteId, chosen)) return path;
  return undefined;
}

/** Applies an editor's action to some URLs: at once for a few, through the worker for many. */
export async function chooseUrls(
  site: Site,
  selected: Selection,
  action: ChoiceAction,
  actor: Actor,
): Promise<EditResult> {
  const chosen = freezeSelection(selected);
  const { total, more } = await countSelected(site.id, chosen);
  if (total === 0) return { notice: "None of those URLs is here any more, so nothing was changed.", tone: "info" };
  const { doing, done } = VERBS[action.kind];
  const large = total > INLINE_LIMIT;
  const many = `${more ? "more than " : ""}${plural(total, "URL")}`;
  const only = total === 1 ? await firstPath(site.id, chosen) : undefined;
  const summary = `${done} ${only === undefined ? many : shorten(displayPath(only), 200)}.`;
  const changes = action.kind === "edit" ? hintChanges(site.id, only, action) : undefined;
  const activityId = await recordActivity({ siteId: site.id, actor, kind: CHOICE_ACTIVITY, summary, changes });
  await updateActivity(activityId, { undo: { activityId, large } });
  const caveat = action.kind === "exclude" && STILL_IN_SEARCH;
  const request = { chosen, wanted: action, activityId };
  if (large) {
    await enqueue(chooseJob, { siteId: site.id, payload: request });
    return { notice: sentences(`${doing} ${many}.`, IN_BACKGROUND, caveat), tone: "info", undoId: activityId };
  }

  const { changed, verdicts } = await applyChoice(site, request);
  const refused = ["include", "keep", "approve"].includes(action.kind) ? reasonsNotListed(verdicts) : [];
  if (changed === 0) {
    await deleteActivity(activityId);
    return { notice: sentences("Nothing was changed.", ...refused), tone: refused.length > 0 ? "warning" : "info" };
  }
  if (changed < total) await updateActivity(activityId, { summary: `${done} ${plural(changed, "URL")}.` });
  const notice = sentences(`${plural(changed, "URL")} ${done.toLowerCase()}.`, ...refused, caveat);
  return { notice, tone: refused.length > (verdicts.unchecked ? 1 : 0) ? "warning" : "success", undoId: activityId };
}

export async function undoChoice(
  site: Site,
  { activityId, large }: z.infer<typeof choiceUndo>,
  actor: Actor,
): Promise<UndoResult> {
  if (large) {
    await enqueue(undoChoiceJob, { siteId: site.id, payload: { activityId, actor } });
    return { restored: "queued", leftAlone: [] };
  }
  const changes = [...undoBatches(activityId)].flatMap((batch) => batch.changes);
  if (isAnyReversible(site.id, activityId, changes)) {
    return { restored: true, leftAlone: await restoreChoices(site, activityId) };
  }
  return { restored: false, leftAlone: [...new Set(changes.map(([path]) => displayPath(path)))] };
}

/** The worker's part of undoing a large change. */
export async function finishUndo(
  site: Site,
  { activityId, actor }: { activityId: number; actor: Actor },
  signal?: AbortSignal,
): Promise<void> {
  const leftAlone = describeLeftAlone(await restoreChoices(site, activityId, signal));
  if (!leftAlone) return;
  await recordActivity({ siteId: site.id, actor, kind: "undo", summary: `Finished undoing. ${leftAlone}` });
}
