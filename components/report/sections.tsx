import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { LEVEL_LOOKS } from "@/components/health/check-list";
import { DAY } from "@/lib/base/clock";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { CHECKS } from "@/lib/health/checks";
import type { Health } from "@/lib/health/health";
import type { Month } from "@/lib/health/months";
import type { Report } from "@/lib/health/report";
import type { EventKind } from "@/lib/store/pages/history";
import { ENGINES } from "@/lib/submit/engines/kinds";
import { displayPath } from "@/lib/urls/identity";
import styles from "./report.module.css";

const EVENTS: Record<EventKind, string> = {
  new: "New",
  returned: "Back again",
  changed: "Changed",
  reverted: "Changed back",
  removed: "Removed",
  dated: "Date set",
};

function Headings({ labels }: { labels: string[] }): ReactNode {
  return (
    <thead>
      <tr>
        {labels.map((label) => (
          <th key={label} scope="col">
            {label}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function ListedByDay({ month, report }: { month: Month; report: Report }): ReactNode {
  const { listed, listedBefore, running } = report;
  const last = listed.at(-1);
  if (last === undefined) return <p>No count was noted in this month.</p>;
  const days = (month.endDay - month.firstDay) / DAY;
  const most = Math.max(1, ...listed.map(({ count }) => count));
  const before = listedBefore === undefined ? "" : `, from ${formatCount(listedBefore)} before the month began`;
  return (
    <>
      <p>
        {plural(last.count, "URL")} {running ? "now" : `on ${new Date(last.day).getUTCDate()} ${month.label}`}
        {before}. The tallest bar is {formatCount(most)}.
      </p>
      <svg className={styles.days} aria-hidden="true" viewBox={`0 0 ${days} 100`} preserveAspectRatio="none">
        {listed.map(({ day, count }) => {
          const height = (100 * count) / most;
          return (
            <rect key={day} x={(day - month.firstDay) / DAY + 0.15} y={100 - height} width={0.7} height={height} />
          );
        })}
      </svg>
      <div className={styles.axis} aria-hidden="true">
        <span>1 {month.label}</span>
        <span>
          {days} {month.label}
        </span>
      </div>
    </>
  );
}

export function LatestPages({ siteId, report }: { siteId: number; report: Report }): ReactNode {
  if (report.latest.length === 0) return <p>No page was found new, changed or removed.</p>;
  return (
    <table className={styles.pages}>
      <Headings labels={["Page", "What", "When"]} />
      <tbody>
        {report.latest.map(({ id, pageId, path, title, kind, at }) => (
          <tr key={id}>
            <td>
              <Link className={styles.line} href={sitePath(siteId, `/urls/${pageId}`)}>
                {title || displayPath(path)}
              </Link>
            </td>
            <td>{EVENTS[kind]}</td>
            <td>
              <Time at={at} dateOnly />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Submissions({ report }: { report: Report }): ReactNode {
  if (report.engines.length === 0) return <p>Nothing was sent to any search engine.</p>;
  return (
    <>
      <table className={styles.numbers}>
        <Headings labels={["Engine", "Sent", "Failed", "Pages received", "Files received"]} />
        <tbody>
          {report.engines.map(({ kind, messages, failed, pages, files }) => (
            <tr key={kind}>
              <th scope="row">{ENGINES[kind].label}</th>
              {Object.entries({ messages, failed, pages, files }).map(([name, count]) => (
                <td key={name}>{formatCount(count)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        <small>
          Sent and Failed count messages. “Received” means that it arrived: the engine decides what to index.
        </small>
      </p>
    </>
  );
}

export function HealthFindings({ health }: { health: Health | undefined }): ReactNode {
  if (!health) return <p>The site has not been checked yet.</p>;
  const open = health.checks.filter(({ level }) => level !== "passed");
  return (
    <>
      <p>
        From the crawl of <Time at={health.crawledAt} dateOnly />: {health.checks.length - open.length} of{" "}
        {plural(health.checks.length, "check")} passed.
      </p>
      <ul className={styles.findings}>
        {open.map(({ topic, level, count }) => (
          <li key={topic}>
            <Badge tone={LEVEL_LOOKS[level].tone}>{LEVEL_LOOKS[level].label}</Badge> {CHECKS[topic].subject}
            {count > 0 && ` (${formatCount(count)})`}
          </li>
        ))}
      </ul>
    </>
  );
}
