import { describeProblem } from "../base/errors";
import type { SiteSubpath } from "../base/paths";
import { plural } from "../base/words";
import { isUnfinished } from "../crawl/crawls";
import type { Discovery } from "../deliver/advice";
import { deliveryState } from "../deliver/state";
import type { Site } from "../sites/site";
import { lastFinishedCrawl, latestCrawl } from "../store/crawl/crawls";
import { groupCounts } from "../store/pages/counts";
import { heldPublication } from "../store/publish/holds";
import { statusOf } from "../store/statuses";
import { submitState } from "../submit/engines/state";
import { needsAttention } from "./attention";
import { describeRunningCrawl } from "./crawl-progress";
import { hasUnpublishedChanges, publishedAt } from "./publishing";
import { isWorking, type SiteWork, type StepWork } from "./work";

/** The one thing to do: a button that does it, or a screen (within the site's) to do it on. */
export interface NextStep {
  text: string;
  button?: { label: string; does: "crawl" | "deliver" | "submit" };
  link?: { label: string; path: SiteSubpath };
}

export interface StepStatus {
  /** An "optional" step is not done, and the site can do without it. */
  state: "done" | "working" | "to-do" | "optional" | "trouble";
  detail: string;
  at?: number | null;
  next?: NextStep;
}

export type Progress = Record<"crawled" | "published" | "live" | "submitted", StepStatus>;

function working({ state, waitsFor }: StepWork, detail: string, text: string): StepStatus {
  if (state === "queued" && waitsFor) return { state: "working", detail: "Waiting", next: { text: waitsFor } };
  return { state: "working", detail, next: { text } };
}

function crawled(site: Site, work: SiteWork): StepStatus {
  const latest = latestCrawl(site.id);
  if (isWorking(work.crawl)) {
    const text = latest?.state === "running" ? describeRunningCrawl(site, latest) : "The crawl is about to start.";
    return working(work.crawl, "Crawling…", text);
  }
  const problem = statusOf({ siteId: site.id, subject: "crawl" }).problem;
  const unfinished = isUnfinished(latest);
  const button = { label: unfinished ? "Resume Crawl" : "Crawl Again", does: "crawl" } as const;
  if (problem) {
    return {
      state: "trouble",
      detail: unfinished ? "Paused" : "Failed",
      next: { text: describeProblem(problem), button },
    };
  }
  if (unfinished && work.crawl.state === "later")
    return working(work.crawl, "Waiting", "The crawl will go on by itself.");
  if (unfinished) return { state: "to-do", detail: "Paused", next: { text: "Resume the crawl, or stop it.", button } };
  const last = lastFinishedCrawl(site.id);
  if (last && statusOf({ siteId: site.id, subject: "crawl" }).state !== "good") {
    const detail = last.cutShortBy === "stopped" ? "Stopped" : "Not known";
    const next = { text: "Crawl the site to see how its pages are now.", button };
    // What a stopped first crawl found can be published, so that stays the next step.
    return { state: "to-do", detail, at: last.finishedAt, next: site.liveVersion === null ? undefined : next };
  }
  if (last) {
    const { listed } = groupCounts(site.id);
    return { state: listed > 0 ? "done" : "to-do", detail: `${plural(listed, "URL")} in sitemap`, at: last.finishedAt };
  }
  const next = { text: "Crawl the site to find its pages.", button: { ...button, label: "Start Crawl" } };
  return { state: "to-do", detail: "Not yet", next };
}

function published(site: Site, work: SiteWork): StepStatus {
  if (isWorking(work.publish) && (site.liveVersion !== null || site.setupStep !== null))
    return working(work.publish, "Publishing…", "Mapwright is writing the sitemaps.");
  const link = { label: "Preview & Publish", path: "/sitemaps" } as const;
  const at = publishedAt(site);
  const problem = needsAttention(site).find(({ topic }) => topic === "publish");
  if (problem) return { state: "trouble", detail: "Failed", next: { text: describeProblem(problem), link } };
  if (heldPublication(site.id)) {
    return { state: "trouble", detail: "Held", next: { text: "Decide what to do with the held publication.", link } };
  }
  if (site.liveVersion === null) {
    const text = "Look through the URLs that were found, then publish the sitemaps.";
    return { state: "to-do", detail: "Not yet", next: { text, link } };
  }
  if (!hasUnpublishedChanges(site)) return { state: "done", detail: `Version ${site.liveVersion}`, at };
  const text = "There are changes since the last publication.";
  return { state: "to-do", detail: `Changes since version ${site.liveVersion}`, at, next: { text, link } };
}

const LIVE: Record<Discovery, Pick<StepStatus, "state" | "detail">> = {
  "on-site": { state: "done", detail: "Verified" },
  "through-robots": { state: "done", detail: "Verified, through robots.txt" },
  "not-on-site": { state: "to-do", detail: "Not on the site yet" },
  blocked: { state: "trouble", detail: "Blocked by robots.txt" },
};

function live(site: Site, work: SiteWork): StepStatus {
  const delivery = deliveryState(site);
  const { status, problem, summary, next, checkedAt: at } = delivery;
  if (status === "unpublished") return { state: "to-do", detail: "Not yet" };
  if (isWorking(work.deliver))
    return working(work.deliver, "Checking…", "Mapwright is checking that the sitemaps are on the site.");
  const link = { label: "Open Delivery", path: "/delivery" } as const;
  if (status === "live" && problem)
    return { state: "trouble", detail: "Delivery failed", at, next: { text: next ?? "", link } };
  const button = { label: "Check Now", does: "deliver" } as const;
  if (delivery.servedBySite)
    return { state: "to-do", detail: "Found on the site", at, next: { text: `${summary} ${next}`, button } };
  if (status === "live") {
    const { state, detail } = LIVE[delivery.discovery ?? "on-site"];
    const text = state === "done" ? next : `${summary} ${next}`;
    return { state, detail, at, next: text ? { text, link } : undefined };
  }
  if (status === "unchecked") {
    return {
      state: "to-do",
      detail: "Not checked",
      next: { text: summary, button },
    };
  }
  const detail = { failed: "Delivery failed", "not-yet": "Not yet", different: "Different", missing: "Missing" }[
    status
  ];
  return {
    state: status === "not-yet" ? "to-do" : "trouble",
    detail,
    at,
    next: { text: `${summary} ${next ?? ""}`, link },
  };
}

async function submitted(site: Site, work: SiteWork): Promise<StepStatus> {
  if (isWorking(work.submit)) return working(work.submit, "Submitting…", "Mapwright is telling the search engines.");
  const { state, acceptedAt: at, engines } = await submitState(site);
  const failing = engines.find(({ problem }) => problem);
  const text = failing?.problem && `${failing.name}: ${describeProblem(failing.problem)}`;
  const link = { label: "Open Search Engines", path: "/submit" } as const;
  switch (state) {
    case "not-published":
      return { state: "to-do", detail: "Not yet" };
    case "no-engines": {
      const text = "No search engine is told of changes. They can find a live sitemap through robots.txt.";
      return { state: "optional", detail: "No engines", next: { text, link: { ...link, label: "Choose Engines" } } };
    }
    case "to-send": {
      const next = {
        text: "Tell the search engines what is new.",
        button: { label: "Submit", does: "submit" },
      } as const;
      return { state: "to-do", detail: at ? "Changes to send" : "Not yet", at, next };
    }
    case "waiting":
      return {
        state: "to-do",
        detail: "Waiting",
        at,
        next: { text: text ?? "Mapwright will send the rest by itself.", link },
      };
    case "trouble":
      // No time is given, as the last acceptance may be another engine's.
      return {
        state: "trouble",
        detail: engines.some(({ refused }) => refused) ? "Not accepted" : "Cannot be sent",
        next: { text: text ?? "An engine did not accept the last submission.", link },
      };
    case "sent":
      return {
        state: "done",
        detail: `Received by ${new Intl.ListFormat("en-GB").format(engines.map(({ name }) => name))}`,
        at,
      };
  }
}

/** How each step of the pipeline stands, with what to do about it. */
export async function siteProgress(site: Site, work: SiteWork): Promise<Progress> {
  return {
    crawled: crawled(site, work),
    published: published(site, work),
    live: live(site, work),
    submitted: await submitted(site, work),
  };
}
