import { type Actor, recordActivity } from "../../activity/record";
import { plural } from "../../base/words";
import { enqueue } from "../../jobs/queue";
import type { Site } from "../../sites/site";
import { markApplied, type UrlImport } from "../../store/pages/imports";
import { chooseUrls, INLINE_LIMIT } from "../choices/choices";
import { type EditResult, IN_BACKGROUND, sentences } from "../edit-result";
import { addUrlsJob } from "../jobs";
import { type Approved, withApproval } from "../verdicts/preview";
import { describeResult } from "../verdicts/preview-words";
import { addImportedUrls } from "./add-urls";
import { getImport } from "./imports";
import { previewImport } from "./preview";

const DONE_ALREADY: EditResult = { notice: "That list has been imported already.", tone: "info" };

async function add(site: Site, { id, taken }: UrlImport, actor: Actor): Promise<EditResult & { toCheck?: string[] }> {
  const large = taken > INLINE_LIMIT;
  if (large) await enqueue(addUrlsJob, { siteId: site.id, payload: { importId: id } });
  const toCheck = large ? undefined : await addImportedUrls(site, id);
  const summary = `Added ${plural(taken, "URL")} from a list.`;
  await recordActivity({ siteId: site.id, actor, kind: "urls.import", summary });
  const next = large
    ? `${IN_BACKGROUND} The next crawl checks them.`
    : "Each is being checked, and goes in the sitemap if it passes.";
  return { notice: sentences(summary, next), tone: "success", toCheck };
}

/** Carries out a previewed import, once. `toCheck` holds new URLs that are few enough to fetch straight away. */
export async function applyImport(
  site: Site,
  importId: number,
  actor: Actor,
  { approval }: Approved = {},
): Promise<EditResult & { toCheck?: string[] }> {
  const urlImport = await getImport(site.id, importId);
  if (urlImport.taken === 0) return { notice: "That list has nothing to import.", tone: "info" };
  if (urlImport.applied) return DONE_ALREADY;
  return withApproval(
    site.id,
    approval,
    () => previewImport(site, urlImport),
    async (preview) => {
      if (!(await markApplied(importId, true))) return DONE_ALREADY;
      try {
        if (urlImport.purpose === "add") return await add(site, urlImport, actor);
        const done = await chooseUrls(site, { importId }, { kind: "exclude" }, actor);
        return { ...done, notice: sentences(done.notice, describeResult(preview)) };
      } catch (error) {
        await markApplied(importId, false);
        throw error;
      }
    },
  );
}
