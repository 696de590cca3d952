import type { ComponentProps, ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Badge, Figures, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { describeProblem } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { isUnfinished } from "@/lib/crawl/crawls";
import { GROUP_LABELS } from "@/lib/pages/history/change-log";
import { isWorking, type StepWork } from "@/lib/status/work";
import type { Crawl } from "@/lib/store/crawl/types";
import { statusOf } from "@/lib/store/statuses";
import type { Tone } from "@/lib/web/action";
import { crawlSite, interruptSiteCrawl } from "./actions";

const PHASES = { start: "Starting", sources: "Reading sitemaps", fetch: "Fetching", settle: "Analysing", done: "Done" };

interface CrawlPanelProps {
  siteId: number;
  crawl?: Crawl;
  work: StepWork;
  mayCrawl: boolean;
}

function crawlStatus(crawl: Crawl | undefined, work: StepWork): [label: string, tone?: Tone] {
  if (crawl && isUnfinished(crawl)) {
    if (!isWorking(work) && (crawl.state === "paused" || work.state === "later")) return ["Paused", "warning"];
    if (crawl.request) return [crawl.request === "stop" ? "Stopping" : "Pausing", "info"];
    return work.state === "queued" ? ["Waiting for its turn", "info"] : [PHASES[crawl.phase], "info"];
  }
  if (isWorking(work)) return ["Starting", "info"];
  if (!crawl) return ["Not yet"];
  if (crawl.state === "failed") return ["Failed", "error"];
  if (crawl.cutShortBy) return [crawl.cutShortBy === "stopped" ? "Stopped" : "Cut short", "warning"];
  return statusOf({ siteId: crawl.siteId, subject: "crawl" }).problem ? ["Failed", "error"] : ["Finished", "success"];
}

/** Running counts while it lasts; afterwards what it changed, since the URLs panel has the totals. */
function figuresOf(crawl: Crawl): ComponentProps<typeof Figures>["items"] {
  const { siteId, found, fetched, rate } = crawl;
  const seen = [
    { label: "Found", value: found, href: sitePath(siteId, "/urls") },
    { label: "Fetched", value: fetched },
  ];
  if (crawl.state === "finished") {
    const changes = [
      ["new", crawl.added],
      ["changed", crawl.changed],
      ["removed", crawl.removed],
    ] as const;
    const figures = changes.map(([status, value]) => ({
      label: GROUP_LABELS[status],
      value,
      href: sitePath(siteId, "/changes", { crawl: crawl.id, status }),
    }));
    return [...seen, ...figures.filter(({ value }) => value > 0)];
  }
  const speed = { label: "URLs a second", value: rate < 10 ? rate.toFixed(1) : rate };
  const counts = [...seen, { label: "In sitemap", value: crawl.listed }, { label: "Errors", value: crawl.errors }];
  return crawl.state === "running" ? [...counts, speed] : counts;
}

function Progress({ crawl, work }: { crawl: Crawl; work: StepWork }): ReactNode {
  return (
    <>
      {crawl.state === "failed" ? <p>The crawl failed, and changed nothing.</p> : <Figures items={figuresOf(crawl)} />}
      {isUnfinished(crawl) && (
        <progress aria-label="URLs fetched" value={crawl.fetched} max={crawl.found || 1} style={{ width: "100%" }} />
      )}
      {crawl.state === "paused" && crawl.problem && <p>{describeProblem(crawl.problem)}</p>}
      <p>
        {crawl.finishedAt ? "Ended" : "Started"} <Time at={crawl.finishedAt ?? crawl.startedAt} />.{" "}
        {work.state === "later" && (
          <>
            It {crawl.finishedAt ? "runs again" : "goes on"} at <Time at={work.runAt} />.
          </>
        )}
      </p>
    </>
  );
}

/** The latest full crawl, live while it runs. */
export function CrawlPanel({ siteId, crawl, work, mayCrawl }: CrawlPanelProps): ReactNode {
  const [label, tone] = crawlStatus(crawl, work);
  const unfinished = isUnfinished(crawl);
  const interrupt = (request: string, text: string): ReactNode => (
    <ActionButton action={interruptSiteCrawl} values={{ siteId, request }} pending={crawl?.request === request}>
      {text}
    </ActionButton>
  );
  const outdated = isWorking(work) && !unfinished;
  return (
    <Panel title="Crawl" aside={<Badge tone={tone}>{label}</Badge>}>
      {crawl && !outdated ? (
        <Progress crawl={crawl} work={work} />
      ) : (
        <p>{outdated ? (work.waitsFor ?? "The crawl is about to start.") : "This site has not been crawled yet."}</p>
      )}
      {mayCrawl && (
        <Toolbar>
          {label === "Paused" || (!unfinished && !isWorking(work)) ? (
            <ActionButton action={crawlSite} values={{ siteId }}>
              {unfinished ? "Resume" : "Crawl Now"}
            </ActionButton>
          ) : (
            unfinished && interrupt("pause", "Pause")
          )}
          {(unfinished || work.state !== "idle") && interrupt("stop", "Stop")}
        </Toolbar>
      )}
    </Panel>
  );
}
