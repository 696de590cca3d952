import { formatCount, plural } from "../base/words";
import type { Crawl } from "../store/crawl/types";
import { endProblem, recordInconclusive, recordProblem, recordSuccess, type StatusProblem } from "../store/statuses";

export function subjectOf({ kind }: Crawl): "crawl" | "quick-check" {
  return kind === "full" ? "crawl" : "quick-check";
}

/** A crawl can run to its end on a site that is mostly down. */
function problemOfFinished({ fetched, progress, cutShortBy, notes }: Crawl): StatusProblem | undefined {
  const { failed = 0 } = progress;
  if (cutShortBy === "challenge") {
    const remedy = "Allow Mapwright in the site's firewall, then crawl again.";
    return { cause: "challenge", level: "error", message: "The site responded with bot challenges.", remedy };
  }
  if (cutShortBy === "outage") {
    const cause = notes.find(({ kind }) => kind === "outage")?.message ?? "";
    const remedy = "No page was dropped. Check that the site is up, then crawl again.";
    return { cause: "outage", level: "error", message: `The site stopped responding. ${cause}`, remedy };
  }
  if (failed === 0 || failed * 2 < fetched) return undefined;
  return {
    cause: "mostly-failing",
    level: "error",
    message: `${formatCount(failed)} of ${plural(fetched, "URL")} could not be fetched.`,
    remedy: "Check that the site is up and lets Mapwright in, then crawl again.",
  };
}

/** Stores what a finished crawl shows. Call inside `write`. */
export function recordCrawl(crawl: Crawl, { quiet }: { quiet: boolean }): void {
  const key = { siteId: crawl.siteId, subject: subjectOf(crawl) };
  const problem = problemOfFinished(crawl);
  if (crawl.cutShortBy === "stopped" || (crawl.fetched === 0 && !problem)) recordInconclusive(key);
  else if (problem) recordProblem(key, quiet ? { ...problem, level: "warning", quiet } : problem);
  else {
    recordSuccess(key);
    // It has read whatever a failed check was asked to.
    if (crawl.complete) endProblem({ siteId: crawl.siteId, subject: "quick-check" });
  }
}
