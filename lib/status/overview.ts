import { plural } from "../base/words";
import { isDiscoverable } from "../deliver/advice";
import { deliveryState } from "../deliver/state";
import type { HealthSummary } from "../health/health";
import type { Site } from "../sites/site";
import { groupCounts } from "../store/pages/counts";
import { liveVersion } from "../store/publish/versions";
import { statusOf } from "../store/statuses";
import { needsAttention, type SiteProblem } from "./attention";
import { isIncident } from "./incidents";
import type { NextStep, Progress, StepStatus } from "./progress";

export type Reply = "Yes" | "No" | "Not yet" | "Not known" | "Checking…" | "Submitting…";

export interface Answer extends StepStatus {
  reply: Reply;
}

/** What only a person can do for a site. */
export interface Tasks {
  reply: Reply;
  incidents: SiteProblem[];
  toDo: NextStep[];
  /** What Mapwright is doing just now, or waiting for. */
  doing: string[];
  /** Site Health's findings, or undefined if it has not looked. */
  recommendations?: number;
}

export interface Overview {
  live: Answer;
  engines: Answer;
  tasks: Tasks;
}

function isSitemapLive(site: Site, step: StepStatus): Answer {
  const { status, discovery, abilities } = deliveryState(site);
  const version = abilities.carriesFiles ? liveVersion(site.id) : undefined;
  if (step.state === "done") {
    const detail = version ? `${step.detail}: version ${version.number}, ${plural(version.count, "URL")}` : step.detail;
    return { ...step, detail, reply: "Yes" };
  }
  if (step.state === "working") return { ...step, reply: "Checking…" };
  // A later upload failed, but what was seen on the site is still the published version.
  if (step.state === "trouble") return { ...step, reply: isDiscoverable(discovery) ? "Yes" : "No" };
  if (status === "unchecked") return { ...step, reply: "Not known" };
  const isLost = statusOf({ siteId: site.id, subject: "discovery" }).problem !== null;
  return isLost ? { ...step, detail: "No longer on the site", reply: "No" } : { ...step, reply: "Not yet" };
}

const ENGINES_KNOW = {
  done: "Yes",
  working: "Submitting…",
  "to-do": "Not yet",
  optional: "Not known",
  trouble: "No",
} as const;

function tasksOf(site: Site, { crawled, published, live, submitted }: Progress, health?: HealthSummary): Tasks {
  const incidents = needsAttention(site).filter(isIncident);
  const { waiting } = groupCounts(site.id);
  const review: NextStep = {
    text: `${plural(waiting, "new URL awaits", "new URLs await")} review.`,
    link: { label: "Review URLs", path: "/urls?status=waiting" },
  };
  // What has never worked is no incident, and still needs a person.
  const isStuck = ({ state }: StepStatus, topics: string[]): boolean =>
    state === "trouble" && !incidents.some(({ topic }) => topics.includes(topic));
  const isLost = incidents.some(({ subject }) => subject === "discovery");
  // Those two have their buttons beside their own answers.
  const above = [
    live.state === "to-do" && live.next && !isLost && "The sitemap has yet to be seen on the site.",
    isStuck(live, ["delivery", "live"]) && "Search engines cannot get the sitemap.",
    submitted.next?.button && "There are changes to submit.",
    isStuck(submitted, ["engines"]) && "A search engine has yet to be set up.",
  ];
  const critical: NextStep = {
    text: `Site Health has found ${plural(health?.critical ?? 0, "critical issue")}.`,
    link: { label: "Open Site Health", path: "/health" },
  };
  const toDo = [
    ...[crawled, published].flatMap(({ state, next }) => (state === "to-do" && next) || []),
    ...(waiting > 0 ? [review] : []),
    ...(health?.critical ? [critical] : []),
    ...above.flatMap((text) => (text ? { text } : [])),
  ];
  const doing = [crawled, published].flatMap(({ state, next }) => (state === "working" && next?.text) || []);
  const recommendations = health?.recommended;
  const hasEvidence = health && statusOf({ siteId: site.id, subject: "crawl" }).state === "good";
  const isNeeded = incidents.length > 0 || toDo.length > 0;
  return { reply: isNeeded ? "Yes" : hasEvidence ? "No" : "Not known", incidents, toDo, doing, recommendations };
}

/** Is the sitemap live, do the engines know, and does anything need a person? */
export function siteOverview(site: Site, progress: Progress, health: HealthSummary | undefined): Overview {
  return {
    live: isSitemapLive(site, progress.live),
    engines: { ...progress.submitted, reply: ENGINES_KNOW[progress.submitted.state] },
    tasks: tasksOf(site, progress, health),
  };
}
