import { describeProblem } from "../base/errors";
import { SUBJECTS } from "../base/subjects";
import { plural } from "../base/words";
import { sitemapUrls } from "../deliver/live-files";
import { deliveryState } from "../deliver/state";
import { activeJobs, workerIsAlive } from "../jobs/status";
import { restorePause } from "../settings/restore-pause";
import type { Site } from "../sites/site";
import { needsAttention } from "../status/attention";
import { publishedAt } from "../status/publishing";
import { machineProblem } from "../status/server";
import { siteStatuses } from "../status/statuses";
import { latestCrawl } from "../store/crawl/crawls";
import type { ApiGroupCounts } from "../store/pages/counts";
import { apiGroupCounts } from "../store/pages/counts";
import type { Status } from "../store/statuses";
import { type SubmitState, submitState } from "../submit/engines/state";
import { checkData } from "./data-check";
import { describeIncident, incidentsToPrint, iso, type PrintedIncident } from "./incidents";
import { describePause } from "./resume";
import { allSites, siteNamed } from "./site-argument";
import { columns, print, printJson, readArguments } from "./usage";

export const HELP = `Usage: mapwright status [SITE] [--json] [--data DIR]

Shows whether the worker is running, and where each site stands, with its open incidents. SITE is an id, a name or a URL.`;

interface SiteStatus extends Pick<Site, "id" | "name" | "url" | "paused"> {
  urls: ApiGroupCounts;
  crawl: { state: string; fetched: number; at: string } | null;
  published: { version: number; at: string } | null;
  sitemap: string | null;
  delivery: { status: string; summary: string };
  engines: SubmitState["state"];
  jobs: { kind: string; state: string; runAt: string }[];
  attention: { topic: string; level: string; message: string; remedy: string }[];
  /** The open ones. */
  incidents: PrintedIncident[];
  statuses: (Pick<Status, "subject" | "item" | "state" | "off"> & Record<"observedAt" | "since", string | null>)[];
}

const ENGINE_WORDS: Record<SubmitState["state"], string> = {
  "no-engines": "none is turned on",
  "not-published": "nothing is published yet",
  "to-send": "there are changes to send",
  waiting: "waiting to send",
  trouble: "one has a problem",
  sent: "up to date",
};

async function statusOf(site: Site): Promise<SiteStatus> {
  const { id, name, url, paused, liveVersion } = site;
  const crawl = latestCrawl(id);
  const statuses = siteStatuses(site);
  const { status, summary } = deliveryState(site);
  return {
    id,
    name,
    url,
    paused,
    urls: apiGroupCounts(id),
    crawl: crawl ? { state: crawl.state, fetched: crawl.fetched, at: iso(crawl.updatedAt) } : null,
    published: liveVersion === null ? null : { version: liveVersion, at: iso(publishedAt(site) ?? 0) },
    sitemap: sitemapUrls(site)[0] ?? null,
    delivery: { status, summary },
    engines: (await submitState(site)).state,
    jobs: activeJobs(id).map(({ kind, state, runAt }) => ({ kind, state, runAt: iso(runAt) })),
    attention: needsAttention(site, statuses).map(({ topic, level, message, remedy }) => ({
      topic,
      level,
      message,
      remedy,
    })),
    incidents: incidentsToPrint(id),
    statuses: statuses.map(({ subject, item, state, off, observedAt, since }) => ({
      ...{ subject, item, state, off },
      observedAt: observedAt === null ? null : iso(observedAt),
      since: since === null ? null : iso(since),
    })),
  };
}

function describe(site: SiteStatus): string {
  const { urls, crawl, published } = site;
  const unknown = site.statuses.filter(({ state, off }) => state === "unknown" && !off);
  const notKnown = [...new Set(unknown.map(({ subject }) => SUBJECTS[subject].label))].join(", ");
  const facts = [
    ["Site URL", site.url],
    ["URLs", `${plural(urls.listed, "URL")} in sitemap, of ${plural(urls.all, "URL")} found`],
    ["Crawl", crawl ? `${crawl.state}, ${plural(crawl.fetched, "URL")} fetched (${crawl.at})` : "none yet"],
    ["Published", published ? `version ${published.version} (${published.at})` : "not yet"],
    ["Sitemap", site.sitemap ?? "none yet"],
    ["Delivery", site.delivery.summary],
    ["Engines", ENGINE_WORDS[site.engines]],
    ...(notKnown ? [["Not known", notKnown]] : []),
    ...site.jobs.map(({ kind, state, runAt }) => ["Job", `${kind}, ${state === "queued" ? `due ${runAt}` : state}`]),
    ...site.incidents.map((incident) => ["Incident", describeIncident(incident)]),
    ...site.attention
      .filter(({ topic }) => topic !== "incident")
      .map((problem) => [problem.level === "error" ? "Problem" : "Warning", describeProblem(problem)]),
  ];
  return `${site.name} (site ${site.id}${site.paused ? ", paused" : ""})\n${columns(facts.map((fact) => ["", ...fact]))}`;
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, { json: { type: "boolean" } }, ["[SITE]"]);
  checkData();
  const chosen = positionals[0] === undefined ? await allSites() : [await siteNamed(positionals[0])];
  const sites = await Promise.all(chosen.map(statusOf));
  const worker = workerIsAlive();
  const pause = restorePause.get();
  const workerLine = worker ? "The worker is running." : "No worker is running, so nothing happens by itself.";
  const problem = machineProblem();
  const heading = [workerLine, problem && describeProblem(problem), pause && describePause(pause.backupAt)]
    .filter(Boolean)
    .join("\n");
  if (values.json)
    printJson({
      worker,
      problem: problem ?? null,
      pausedAfterRestore: pause && { backupAt: iso(pause.backupAt) },
      sites,
    });
  else print([heading, ...(sites.length > 0 ? sites.map(describe) : ["There are no sites yet."])].join("\n\n"));
  return 0;
}
