import type { Actor } from "../../activity/record";
import type { UndoResult } from "../../activity/undo-result";
import { AppError } from "../../base/errors";
import { getSite, type Site } from "../../sites/site";
import { insertActivity } from "../../store/activity";
import { editedSince, recordEdits, reserveActivityId } from "../../store/edits";
import { saveSiteSettings } from "../../store/sites";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { type EditResult, IN_BACKGROUND, sentences } from "../edit-result";
import { rejudge } from "../jobs";
import { withApproval } from "../verdicts/preview";
import { describeResult } from "../verdicts/preview-words";
import { applyDecisions, type Decision, decisionSubject } from "./decisions";
import { groupName } from "./groups";
import { type CleanupChange, planCleanup } from "./plan";
import { previewCleanup } from "./preview";

export const CLEANUP_ACTIVITY = "urls.cleanup";

/** These take no URL out of the sitemap, so they need no preview. */
const AT_ONCE: CleanupChange["change"][] = ["keep", "dismiss", "decline"];

/** Makes a change, if it still has the outcome that the preview with this `approval` showed. */
export async function changeCleanup(
  site: Site,
  { approval, ...request }: CleanupChange & { approval?: string },
  actor: Actor,
): Promise<EditResult> {
  const { decisions, subjects, summary } = await planCleanup(site, request);
  if (decisions.length === 0) {
    await write(() => recordEdits(site.id, reserveActivityId(), subjects));
    return { notice: "That has been decided already, so nothing was changed.", tone: "info" };
  }
  const approved = AT_ONCE.includes(request.change) ? approval : (approval ?? "");
  return withApproval(
    site.id,
    approved,
    () => previewCleanup(getSite(site.id), decisions),
    async (preview) => {
      const undoId = await write(() => {
        const { settings } = getSite(site.id);
        const { settings: cleanup, stale } = applyDecisions(settings.cleanup, decisions);
        if (stale.length > 0) throw new AppError("preview-outdated");
        saveSiteSettings(site.id, { ...settings, cleanup });
        const id = insertActivity({ siteId: site.id, actor, kind: CLEANUP_ACTIVITY, summary, undo: decisions });
        recordEdits(site.id, id, subjects);
        return id;
      });
      const queued = (await rejudge(site.id)) === "queued";
      return { notice: sentences(summary, describeResult(preview), queued && IN_BACKGROUND), tone: "success", undoId };
    },
  );
}

function nameOf({ on: [kind, key = "", name] }: Decision): string {
  if (kind === "group") return `“${groupName(key)}”`;
  if (kind === "role") return `the role of “${name}” on ${displayPath(key)}`;
  return kind === "enabled" ? "whether Clean-up is on" : "the offer of Clean-up";
}

/** Takes back the decisions that still stand as they were made, and names the others. */
export async function undoCleanup({ id }: Site, made: Decision[], activityId: number): Promise<UndoResult> {
  const leftAlone = await write(() => {
    const { settings } = getSite(id);
    const later = editedSince(id, activityId);
    const isEdited = (decision: Decision): boolean => later.has(decisionSubject(decision));
    const reversed = made.filter((one) => !isEdited(one)).map(({ on, from, to }) => ({ on, from: to, to: from }));
    const { settings: cleanup, stale } = applyDecisions(settings.cleanup, reversed);
    saveSiteSettings(id, { ...settings, cleanup });
    return [...made.filter(isEdited), ...stale].map(nameOf);
  });
  await rejudge(id);
  return { restored: leftAlone.length < made.length, leftAlone };
}
