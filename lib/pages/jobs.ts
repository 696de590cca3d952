import * as z from "zod";
import { actorSchema } from "../activity/record";
import { defineJob, enqueue } from "../jobs/queue";
import { activeJobs } from "../jobs/status";
import { getSite } from "../sites/site";
import { isLargeSite } from "../store/pages/counts";
import { choiceAction } from "./choices/apply";
import { selection } from "./choices/selection";
import { judgeSite } from "./verdicts/judge";

// One lane, so that a site's large changes, and their Undo, take effect in the order asked for.
const lane = "curation";

export const chooseJob = defineJob({
  kind: "choose",
  lane,
  payload: z.object({ chosen: selection, wanted: choiceAction, activityId: z.int() }),
});
export const undoChoiceJob = defineJob({
  kind: "undo-choice",
  lane,
  payload: z.object({ activityId: z.int(), actor: actorSchema.default({ id: null, name: "Mapwright" }) }),
});
export const rejudgeJob = defineJob({ kind: "rejudge", lane, payload: z.object({}) });
export const addUrlsJob = defineJob({ kind: "add-urls", lane, payload: z.object({ importId: z.int() }) });

const CURATION_JOBS = [chooseJob, undoChoiceJob, rejudgeJob, addUrlsJob];

/** Whether the worker has yet to finish a change that an editor made to this site's URLs. */
export function isCurating(siteId: number): boolean {
  return activeJobs(siteId).some(({ kind }) => CURATION_JOBS.some((job) => job.kind === kind));
}

/** Re-runs a site's verdicts, and has those URLs fetched that can no longer be judged without it. */
export async function rejudgeNow(siteId: number): Promise<void> {
  const passedOver = await judgeSite(getSite(siteId));
  await passedOver.fetch(siteId);
}

/** Brings verdicts into line with the rules and settings: at once on a small site, by the worker on a large one. */
export async function rejudge(siteId: number): Promise<"done" | "queued"> {
  if (isLargeSite(siteId)) {
    await enqueue(rejudgeJob, { siteId, payload: {} });
    return "queued";
  }
  await rejudgeNow(siteId);
  return "done";
}
