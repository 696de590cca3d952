import type { Actor } from "../../activity/record";
import { plural } from "../../base/words";
import { getSite, type Site } from "../../sites/site";
import { insertActivity } from "../../store/activity";
import { saveSiteSettings } from "../../store/sites";
import { write } from "../../store/transaction";
import { displayPath } from "../../urls/identity";
import { type EditResult, IN_BACKGROUND, sentences } from "../edit-result";
import { rejudge } from "../jobs";
import { applyDecisions, type Decision } from "./decisions";
import { groupName } from "./groups";
import { type CleanupChange, planCleanup } from "./plan";
import { type CleanupPreview, previewCleanup } from "./preview";

export const CLEANUP_ACTIVITY = "urls.cleanup";

/** These take no URL out of the sitemap, so they need no preview. */
const AT_ONCE: CleanupChange["change"][] = ["keep", "dismiss", "decline"];

const OUTDATED: EditResult = {
  notice: "The site or its Clean-up has changed since this preview, so nothing was done. Check the new preview.",
  tone: "warning",
};

function describeEffect({ leaves, enters, fetched }: CleanupPreview): string {
  return sentences(
    leaves > 0 && `That takes ${plural(leaves, "URL")} out of the sitemap at the next publication.`,
    enters > 0 && `That adds ${plural(enters, "URL")} to the sitemap at the next publication.`,
    fetched > 0 && `Fetching ${plural(fetched, "URL")} that Clean-up had not fetched.`,
  );
}

/** Makes a change, if it still has the outcome that the preview with this `approval` showed. */
export async function changeCleanup(
  site: Site,
  { approval, ...request }: CleanupChange & { approval?: string },
  actor: Actor,
): Promise<EditResult> {
  const { decisions, summary } = await planCleanup(site, request);
  if (decisions.length === 0) return { notice: "That has been decided already, so nothing was changed.", tone: "info" };
  const preview = await previewCleanup(site, decisions);
  if (!AT_ONCE.includes(request.change) && approval !== preview.approval) return OUTDATED;
  const undoId = await write(() => {
    const { settings } = getSite(site.id);
    const { settings: cleanup, stale } = applyDecisions(settings.cleanup, decisions);
    if (stale.length > 0) return undefined;
    saveSiteSettings(site.id, { ...settings, cleanup });
    return insertActivity({ siteId: site.id, actor, kind: CLEANUP_ACTIVITY, summary, undo: decisions });
  });
  if (undoId === undefined) return OUTDATED;
  const queued = (await rejudge(site.id)) === "queued";
  return { notice: sentences(summary, describeEffect(preview), queued && IN_BACKGROUND), tone: "success", undoId };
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
