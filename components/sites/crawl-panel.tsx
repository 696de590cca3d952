import type { ReactNode } from "react";
import { crawlSite, interruptSiteCrawl } from "@/app/sites/[siteId]/actions";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Badge, Figures, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { describeProblem } from "@/lib/base/errors";
import { formatCount } from "@/lib/base/words";
import type { Crawl } from "@/lib/crawl/crawls";
import { isUnfinished } from "@/lib/cycle/crawling";
import { isWorking, type StepWork } from "@/lib/cycle/requests";
import type { Tone } from "@/lib/web/action";

const PHASES = { start: "Starting", sources: "Reading sitemaps", fetch: "Fetching", settle: "Judging", done: "Done" };

interface CrawlPanelProps {
  siteId: number;
  crawl?: Crawl;
  work: StepWork;
  mayCrawl: boolean;
}

function standing(crawl: Crawl | undefined, work: StepWork): [label: string, tone?: Tone] {
  if (crawl && isUnfinished(crawl)) {
    if (!isWorking(work) && (crawl.state === "paused" || work.state === "later")) return ["Paused", "warning"];
    if (crawl.request) return [crawl.request === "stop" ? "Stopping" : "Pausing", "info"];
    return work.state === "queued" ? ["Waiting for its turn", "info"] : [PHASES[crawl.phase], "info"];
  }
  if (isWorking(work)) return ["Starting", "info"];
  if (!crawl) return ["Not yet"];
  if (crawl.state === "failed") return ["Failed", "error"];
  if (crawl.cutShortBy) return [crawl.cutShortBy === "stopped" ? "Stopped" : "Cut short", "warning"];
  return ["Finished", "success"];
}

function Progress({ siteId, crawl, work }: CrawlPanelProps & { crawl: Crawl }): ReactNode {
  const urls = `/sites/${siteId}/urls`;
  const running = crawl.state === "running";
  // Until the crawl ends these are its own running counts, which no list shows yet.
  const judged = (status: string): string | undefined => (crawl.finishedAt ? `${urls}?status=${status}` : undefined);
  const figures = [
    { label: "Found", value: crawl.found, href: urls },
    { label: "Fetched", value: crawl.fetched },
    { label: "Listed", value: crawl.listed, href: judged("listed") },
    { label: "Errors", value: crawl.errors, href: judged("error") },
    ...(running ? [{ label: "URLs a second", value: crawl.rate < 10 ? crawl.rate.toFixed(1) : crawl.rate }] : []),
  ];
  const [added, changed, removed] = [crawl.added, crawl.changed, crawl.removed].map(formatCount);
  return (
    <>
      <Figures items={figures} />
      {isUnfinished(crawl) && (
        <progress aria-label="URLs fetched" value={crawl.fetched} max={crawl.found || 1} style={{ width: "100%" }} />
      )}
      {crawl.state === "paused" && crawl.problem && <p>{describeProblem(crawl.problem)}</p>}
      <p>
        {crawl.finishedAt ? "Ended" : "Started"} <Time at={crawl.finishedAt ?? crawl.startedAt} />.{" "}
        {crawl.added + crawl.changed + crawl.removed > 0 && (
          <Link href={`/sites/${siteId}/changes`}>{`${added} new, ${changed} changed, ${removed} removed.`}</Link>
        )}{" "}
        {work.state === "later" && (
          <>
            It goes on at <Time at={work.runAt} />.
          </>
        )}
      </p>
    </>
  );
}

/** The latest full crawl, live while it runs. */
export function CrawlPanel(props: CrawlPanelProps): ReactNode {
  const { siteId, crawl, work, mayCrawl } = props;
  const [label, tone] = standing(crawl, work);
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
        <Progress {...props} crawl={crawl} />
      ) : (
        <p>{outdated ? "The crawl is about to start." : "This site has not been crawled yet."}</p>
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
