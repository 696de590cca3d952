import { type Actor, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { NOT_A_PAGE, parseTypedUrl } from "../pages/input/typed-url";
import type { Site } from "../sites/site";
import {
  type OldUrl,
  type OldUrlFilter,
  oldUrlsAfter,
  oldUrlsWithIds,
  saveDecision,
} from "../store/redirects/old-urls";
import { answeringPage } from "../store/redirects/pages";
import { batches, write } from "../store/transaction";
import { displayPath, normalizePath } from "../urls/identity";
import { publicUrl } from "../urls/scope";
import { getCheck } from "./checks";

export type Decision = "accept" | "reject" | "reset";
type Decided = Pick<OldUrl, "target" | "rejected">;

const SUMMARIES: Record<Decision, string> = { accept: "Accepted", reject: "Rejected", reset: "Took back" };

/** Undefined where the decision does not apply. A page that an editor typed is never replaced by the suggestion. */
function decided({ suggestion, target, rejected }: OldUrl, decision: Decision): Decided | undefined {
  if (decision === "accept") return suggestion && !target ? { target: suggestion, rejected: false } : undefined;
  if (decision === "reject")
    return suggestion && !rejected && (target ?? suggestion) === suggestion
      ? { target: null, rejected: true }
      : undefined;
  return target || rejected ? { target: null, rejected: false } : undefined;
}

/** Returns how many URLs it changed. Accepting all that match leaves out what was rejected. */
export async function decide(
  siteId: number,
  checkId: number,
  chosen: { ids: number[] } | { filter: OldUrlFilter },
  decision: Decision,
  actor: Actor,
): Promise<number> {
  const { id } = getCheck(siteId, checkId);
  const sparesRejected = decision === "accept" && "filter" in chosen && chosen.filter.review !== "rejected";
  const selected =
    "ids" in chosen ? [chosen.ids.map((id) => ({ id }))] : batches((after) => oldUrlsAfter(id, chosen.filter, after));
  let count = 0;
  for await (const rows of selected) {
    await write(() => {
      for (const row of oldUrlsWithIds(
        id,
        rows.map((one) => one.id),
      )) {
        const change = sparesRejected && row.rejected ? undefined : decided(row, decision);
        if (!change) continue;
        saveDecision(row.id, change);
        count++;
      }
    });
  }
  const summary = `${SUMMARIES[decision]} ${plural(count, "redirect")} in a migration check.`;
  if (count > 0) await recordActivity({ siteId, actor, kind: "migration-check.decided", summary });
  return count;
}

export function getOldUrl(siteId: number, checkId: number, id: number): OldUrl {
  const [row] = oldUrlsWithIds(getCheck(siteId, checkId).id, [id]);
  if (!row) throw new AppError("no-such-page");
  return row;
}

/** Sets the page that an old URL should redirect to. */
export async function chooseTarget(site: Site, checkId: number, id: number, text: string, actor: Actor): Promise<void> {
  const { url, outcome } = getOldUrl(site.id, checkId, id);
  const refuse = (message: string, remedy: string): AppError =>
    new AppError("bad-redirect", { message, remedy, field: "target" });
  if (outcome === "unchanged") throw refuse("This URL is still a page in the sitemap.", "It needs no redirect.");
  const typed = parseTypedUrl(site.scope, text);
  if (typed.kind !== "page") throw refuse(NOT_A_PAGE[typed.kind], "Give a page of this site.");
  if (normalizePath(publicUrl(site.scope, typed)) === normalizePath(url))
    throw refuse("That is the old URL itself.", "Give the page that took its place.");
  if (!answeringPage(site.id, typed.path)) {
    throw refuse(
      "No crawl has found a page there, or it redirects.",
      "Give the page's final URL. If it is new, crawl the site first.",
    );
  }
  await write(() => saveDecision(id, { target: typed.path, rejected: false }));
  const summary = `Chose ${displayPath(typed.path)} as the new page for ${displayPath(url)}.`;
  await recordActivity({ siteId: site.id, actor, kind: "migration-check.decided", summary });
}
