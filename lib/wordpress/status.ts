import { SECOND } from "../base/clock";
import { describeProblem } from "../base/errors";
import { sitePath } from "../base/paths";
import { sitemapNames } from "../deliver/live-files";
import { deliveryState } from "../deliver/state";
import { explainUrl } from "../pages/explain/explain";
import type { Site } from "../sites/site";
import { needsAttention } from "../status/attention";
import { urlCoverage } from "../store/coverage/urls";
import { readChoice } from "../store/pages/choices";
import { FAILED_RESULTS } from "../store/submit/receipts";
import { pageHistory } from "../submit/receipts/page-history";

// What wp-admin shows. The plugin stores it as it is, and times are in PHP's seconds.

export interface SiteStatus {
  at: number;
  live: boolean;
  summary: string;
  problems: string[];
  /** The site's overview in Mapwright. */
  path: string;
  /** False once another delivery is chosen: the plugin then only reports. */
  serves: boolean;
  /** The site does not show the plugin's sitemap, so WordPress's own must stay. */
  sitemapMissing: boolean;
}

export interface UrlStatus {
  at: number;
  listed: boolean;
  label: string;
  reason: string;
  excluded: boolean;
  date: number | null;
  submittedAt: number | null;
  google: { verdict: string; at: number } | null;
}

const seconds = (time: number): number => Math.floor(time / SECOND);

export function siteStatus(site: Site): SiteStatus {
  const { kind, status, summary, next, files, otherSitemaps } = deliveryState(site);
  const problems = [
    ...(site.paused ? ["The site is paused in Mapwright, so new posts are not added."] : []),
    ...(next && status !== "unchecked" ? [`In Mapwright or on the site: ${next}`] : []),
    ...otherSitemaps.map(({ url }) => `Another plugin's sitemap is live at ${url}. Turn it off in that plugin.`),
    ...needsAttention(site)
      // The summary says these.
      .filter(({ subject, topic }) => subject !== "live" && subject !== "delivery" && topic !== "alerts")
      .map((problem) => `${problem.headline}. ${describeProblem(problem)}`),
  ];
  const sitemaps = sitemapNames(site);
  return {
    at: seconds(Date.now()),
    live: status === "live",
    summary,
    problems,
    path: sitePath(site.id),
    serves: kind === "wordpress",
    sitemapMissing: files.some(
      ({ name, state }) => sitemaps.includes(name) && ["missing", "different"].includes(state),
    ),
  };
}

export async function urlStatus(site: Site, url: string): Promise<UrlStatus> {
  const { label, sentence, verdict, awaitsPublishing, path, page } = explainUrl(site, url);
  const listed = verdict === "listed" && !awaitsPublishing;
  const { sent } = page ? await pageHistory(site, page.id) : { sent: [] };
  const submitted = sent.find(({ result }) => !FAILED_RESULTS.includes(result));
  const index = path === undefined ? null : urlCoverage(site.id, path).index;
  return {
    at: seconds(Date.now()),
    listed,
    label,
    reason: sentence,
    excluded: path !== undefined && readChoice(site.id, path).listing === "exclude",
    date: page?.date ? seconds(page.date) : null,
    submittedAt: submitted ? seconds(submitted.at) : null,
    google: index && {
      verdict: index.reason ?? (index.state === "indexed" ? "Indexed" : "Not indexed"),
      at: seconds(index.inspectedAt),
    },
  };
}
