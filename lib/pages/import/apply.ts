import { type Actor, recordActivity } from "../../activity/record";
import { plural } from "../../base/words";
import { enqueue } from "../../jobs/queue";
import type { Site } from "../../sites/site";
import { type Draft, markApplied } from "../../store/pages/imports";
import { AT_ONCE, chooseUrls } from "../choices/choices";
import { type Done, IN_BACKGROUND, sentences } from "../choices/outcome";
import { addUrlsJob } from "../jobs";
import { addDraft } from "./add-draft";
import { getDraft } from "./drafts";

async function add(site: Site, { id, taken }: Draft, actor: Actor): Promise<Done & { toCheck?: string[] }> {
  const large = taken > AT_ONCE;
  if (large) await enqueue(addUrlsJob, { siteId: site.id, payload: { importId: id } });
  const toCheck = large ? undefined : await addDraft(site, id);
  const summary = `Added ${plural(taken, "URL")} from a list.`;
  await recordActivity({ siteId: site.id, actor, kind: "urls.import", summary });
  const next = large
    ? `${IN_BACKGROUND} The next crawl checks them.`
    : "Each is being checked, and is listed if it passes.";
  return { notice: sentences(summary, next), tone: "success", toCheck };
}

/** Carries out a previewed import, once. `toCheck` holds new URLs that are few enough to fetch straight away. */
export async function applyDraft(site: Site, importId: number, actor: Actor): Promise<Done & { toCheck?: string[] }> {
  const draft = await getDraft(site.id, importId);
  if (draft.taken === 0) return { notice: "That list has nothing to import.", tone: "info" };
  if (!(await markApplied(importId, true))) return { notice: "That list has been imported already.", tone: "info" };
  try {
    if (draft.purpose === "add") return await add(site, draft, actor);
    return await chooseUrls(site, { importId }, { kind: "exclude" }, actor);
  } catch (error) {
    await markApplied(importId, false);
    throw error;
  }
}
