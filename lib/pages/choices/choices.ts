import * as z from "zod";
import { type Actor, recordActivity } from "../../activity/record";
import { plural, shorten } from "../../base/words";
import { enqueue } from "../../jobs/queue";
import { type Reason, VERDICTS } from "../../listing/reasons";
import type { Site } from "../../sites/site";
import { deleteActivity, updateActivity } from "../../store/activity";
import type { VerdictCounts } from "../../store/pages/counts";
import { displayPath } from "../../urls/identity";
import { chooseJob, undoChoiceJob } from "../jobs";
import { applyChoice, restoreChoices, type Wish } from "./apply";
import { type Done, IN_BACKGROUND, STILL_IN_SEARCH, sentences } from "./outcome";
import { asOfNow, countSelected, type Selection, selectedPaths } from "./selection";

export const CHOICE_ACTIVITY = "urls.choice";
export const choiceUndo = z.object({ activityId: z.int(), large: z.boolean() });

/** More URLs than this are left to the worker. */
export const AT_ONCE = 1000;

const VERBS: Record<Wish["kind"], { doing: string; done: string }> = {
  exclude: { doing: "Excluding", done: "Excluded" },
  include: { doing: "Including", done: "Included" },
  approve: { doing: "Approving", done: "Approved" },
  reset: { doing: "Resetting", done: "Reset" },
  edit: { doing: "Updating", done: "Updated" },
};

/** Why URLs that an editor wanted listed are not, and what to change. */
function refusals(verdicts: VerdictCounts): string[] {
  return (Object.entries(verdicts) as [Reason | "listed", number][])
    .filter(([verdict]) => verdict !== "listed")
    .map(([verdict, count]) => {
      const { label, remedy } = VERDICTS[verdict];
      return `${plural(count, "URL")} cannot be listed (${label}). ${remedy}`;
    });
}

async function onlyPath(siteId: number, chosen: Selection): Promise<string> {
  for await (const [path = ""] of selectedPaths(siteId, chosen)) return shorten(displayPath(path), 200);
  return "1 URL";
}

/** Carries out an editor's wish for some URLs: at once for a few, through the worker for many. */
export async function chooseUrls(site: Site, selected: Selection, wanted: Wish, actor: Actor): Promise<Done> {
  const chosen = asOfNow(selected);
  const { total, more } = await countSelected(site.id, chosen);
  if (total === 0) return { notice: "None of those URLs is here any more, so nothing was changed.", tone: "info" };
  const { doing, done } = VERBS[wanted.kind];
  const large = total > AT_ONCE;
  const many = `${more ? "more than " : ""}${plural(total, "URL")}`;
  const summary = `${done} ${total === 1 ? await onlyPath(site.id, chosen) : many}.`;
  const activityId = await recordActivity({ siteId: site.id, actor, kind: CHOICE_ACTIVITY, summary });
  await updateActivity(activityId, { undo: { activityId, large } });
  const caveat = wanted.kind === "exclude" && STILL_IN_SEARCH;
  const request = { chosen, wanted, activityId };
  if (large) {
    await enqueue(chooseJob, { siteId: site.id, payload: request });
    return { notice: sentences(`${doing} ${many}.`, IN_BACKGROUND, caveat), tone: "info", undoId: activityId };
  }

  const { changed, verdicts } = await applyChoice(site, request);
  const refused = wanted.kind === "include" || wanted.kind === "approve" ? refusals(verdicts) : [];
  if (changed === 0) {
    await deleteActivity(activityId);
    return { notice: sentences("Nothing was changed.", ...refused), tone: refused.length > 0 ? "warning" : "info" };
  }
  if (changed < total) await updateActivity(activityId, { summary: `${done} ${plural(changed, "URL")}.` });
  const notice = sentences(`${plural(changed, "URL")} ${done.toLowerCase()}.`, ...refused, caveat);
  return { notice, tone: refused.length > 0 ? "warning" : "success", undoId: activityId };
}

export async function undoChoice(site: Site, { activityId, large }: z.infer<typeof choiceUndo>): Promise<void> {
  if (large) await enqueue(undoChoiceJob, { siteId: site.id, payload: { activityId } });
  else await restoreChoices(site, activityId);
}
