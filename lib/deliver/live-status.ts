import { DAY } from "../base/clock";
import type { Site } from "../sites/site";
import type { Verification } from "../store/deliver/verification";
import { versionCreatedAt } from "../store/site-summaries";
import { recordProblem, recordSuccess, statusOf } from "../store/statuses";
import { adviseOn, discoveryOf, isDiscoverable } from "./advice";
import { deliveryFacts, worstState } from "./facts";

export function showsDiscoverable(site: Site, seen: Verification): boolean {
  const facts = { ...deliveryFacts(site), robots: seen.robots, ownSitemap: seen.ownSitemap };
  return worstState(seen) === "live" && isDiscoverable(discoveryOf(site, facts));
}

/** A robots.txt that stops leading engines to live files is an incident. One that never did is part of setting up. */
function recordDiscovery(site: Site, seen: Verification): void {
  const key = { siteId: site.id, subject: "discovery" } as const;
  if (seen.robots?.state === "unreadable" || seen.servedBySite) return;
  if (showsDiscoverable(site, seen)) {
    if (statusOf(key).observedAt !== null) recordSuccess(key);
  } else if (seen.wasDiscoverable && seen.robots && seen.robots.state !== "named") {
    const isBlocked = seen.robots.state === "blocked";
    recordProblem(key, {
      cause: seen.robots.state,
      level: "error",
      message: `The site's robots.txt ${isBlocked ? "now blocks" : "no longer names"} the sitemap. ${seen.robots.detail}`,
      remedy: isBlocked ? "Remove or narrow that line." : "Put the Sitemap line back. Delivery shows it.",
    });
  }
}

/** Stores what a check of the live site shows. Call inside `write`, once the check itself is stored. */
export function recordLiveStatus(site: Site, seen: Verification): void {
  const key = { siteId: site.id, subject: "live" } as const;
  const status = worstState(seen);
  if (status === "live") {
    recordSuccess(key, seen.ownSitemap ? null : seen.version);
    recordDiscovery(site, seen);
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
