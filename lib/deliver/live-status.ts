import { DAY } from "../base/clock";
import type { Site } from "../sites/site";
import type { Verification } from "../store/deliver/verification";
import { versionCreatedAt } from "../store/site-summaries";
import { recordProblem, recordSuccess } from "../store/statuses";
import { adviseOn } from "./advice";
import { deliveryFacts, worstState } from "./facts";

/** Stores what a check of the live site shows. Call inside `write`, once the check itself is stored. */
export function recordLiveStatus(site: Site, seen: Verification): void {
  const key = { siteId: site.id, subject: "live" } as const;
  const status = worstState(seen);
  if (status === "live") {
    recordSuccess(key, seen.ownSitemap ? null : seen.version);
    return;
  }
  const facts = deliveryFacts(site);
  const { summary, next } = adviseOn(site, { ...facts, status, files: seen.files });
  const cachedForNow = status === "not-yet" && Date.now() - (versionCreatedAt(site.id, seen.version ?? 0) ?? 0) < DAY;
  recordProblem(key, {
    cause: "differs",
    message: summary,
    remedy: facts.problem ? "Repair the delivery, which puts the files back." : (next ?? ""),
    level: cachedForNow ? "warning" : "error",
    // A failed delivery has its own alert.
    quiet: cachedForNow || facts.problem !== null,
  });
}
