import type { Actor } from "../../activity/record";
import { AppError } from "../../base/errors";
import { getSite, type Site } from "../../sites/site";
import { insertActivity } from "../../store/activity";
import { saveSiteSettings } from "../../store/sites";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { type EditResult, IN_BACKGROUND, sentences } from "../edit-result";
import { rejudge } from "../jobs";
import { withApproval } from "../verdicts/preview";
import { describeResult } from "../verdicts/preview-words";
import { applyDecisions, type Decision } from "./decisions";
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
  const { decisions, summary } = await planCleanup(site, request);
  if (decisions.length === 0) return { notice: "That has been decided already, so nothing was changed.", tone: "info" };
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
        return insertActivity({ siteId: site.id, actor, kind: CLEANUP_ACTIVITY, summary, undo: decisions });
      });
      const queued = (await rejudge(site.id)) === "queued";
      return { notice: sentences(summary, describeResult(preview), queued && IN_BACKGROUND), tone: "success", undoId };
    },
  );
}

function subjectOf({ on: [kind, key = "", name] }: Decision): string {
  if (kind === "group") return `“${groupName(key)}”`;
  if (kind === "role") return `the role of “${name}” on ${displayPath(key)}`;
  return kind === "enabled" ? "whether Clean-up is on" : "the offer of Clean-up";
}

/** Takes back the decisions that still stand as they were made, and names the others. */
export async function undoCleanup({ id }: Site, made: Decision[]): Promise<{ leftAlone: string[] }> {
  const stale = await write(() => {
    const { settings } = getSite(id);
    const reversed = made.map(({ on, from, to }) => ({ on, from: to, to: from }));
    const { settings: cleanup, stale } = applyDecisions(settings.cleanup, reversed);
    saveSiteSettings(id, { ...settings, cleanup });
    return stale;
  });
  await rejudge(id);
  return { leftAlone: stale.map(subjectOf) };
}
