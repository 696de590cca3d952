import type { ComponentType, ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Panel } from "@/components/admin/panel";
import { IncidentLines } from "@/components/monitor/incident-lines";
import { type SiteSubpath, sitePath } from "@/lib/base/paths";
import type { SetupStep } from "@/lib/sites/setup-steps";
import type { Site } from "@/lib/sites/site";
import { needsAttention } from "@/lib/status/attention";
import { isIncident } from "@/lib/status/incidents";
import type { Progress, StepStatus } from "@/lib/status/progress";
import { CrawlStep } from "./crawl-step";
import { DeliveryStep } from "./delivery-step";
import { EnginesStep } from "./engines-step";
import { ReviewStep } from "./review-step";
import { ScheduleStep } from "./schedule-step";
import styles from "./setup.module.css";
import type { StepProps } from "./step-props";

interface StepDescription {
  label: string;
  title: string;
  path: SiteSubpath;
  status?: keyof Progress;
  /** The topics of the problems that the step explains itself. */
  topics: string[];
  Body: ComponentType<StepProps>;
}

const STEPS: Record<SetupStep, StepDescription> = {
  crawl: {
    label: "Crawl",
    title: "Find the site's pages",
    path: "/urls",
    status: "crawled",
    topics: ["crawl"],
    Body: CrawlStep,
  },
  review: {
    label: "Review",
    title: "Review the URLs, and publish",
    path: "/sitemaps",
    status: "published",
    topics: ["held", "publish"],
    Body: ReviewStep,
  },
  delivery: {
    label: "Delivery",
    title: "Put the sitemap on the site",
    path: "/delivery",
    status: "live",
    topics: ["delivery", "live"],
    Body: DeliveryStep,
  },
  engines: {
    label: "Engines",
    title: "Tell the search engines",
    path: "/submit",
    status: "submitted",
    topics: [],
    Body: EnginesStep,
  },
  schedule: { label: "Schedule", title: "Keep it up to date", path: "/settings", topics: [], Body: ScheduleStep },
};

const MARKS: Partial<Record<StepStatus["state"], string>> = { done: "✓", trouble: "!" };

function StepBar({ site, progress, step }: GuideProps): ReactNode {
  const current = Object.keys(STEPS).indexOf(step);
  return (
    <ol className={styles.steps}>
      {Object.values(STEPS).map(({ label, path, status }, index) => {
        const reached = index <= current && status ? progress[status] : undefined;
        return (
          <li key={label} aria-current={index === current ? "step" : undefined}>
            <span className={styles.mark} data-state={reached?.state} aria-hidden>
              {(reached && MARKS[reached.state]) ?? index + 1}
            </span>
            <div>
              {index < current ? <Link href={sitePath(site.id, path)}>{label}</Link> : <strong>{label}</strong>}
              <div>{reached?.detail}</div>
            </div>
          </li>
        );
      })}
    </ol>
  );
}

interface GuideProps {
  site: Site;
  progress: Progress;
  step: SetupStep;
}

/** One path from a new site to a live, submitted and scheduled one. */
export function Guide({ site, progress, step }: GuideProps): ReactNode {
  const { title, topics, Body } = STEPS[step];
  const incidents = needsAttention(site).filter((problem) => isIncident(problem) && !topics.includes(problem.topic));
  return (
    <>
      <section className={styles.guide} aria-label="Set-up">
        <StepBar site={site} progress={progress} step={step} />
        <div className={styles.body}>
          <h2>{title}</h2>
          <Body site={site} progress={progress} />
        </div>
      </section>
      {incidents.length > 0 && (
        <Panel title="Incidents">
          <IncidentLines incidents={incidents} />
        </Panel>
      )}
    </>
  );
}
