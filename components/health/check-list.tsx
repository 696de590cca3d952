import type { ReactNode } from "react";
import { Icon } from "@/components/admin/icon";
import { Link } from "@/components/admin/link";
import { ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { Badge, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { CrawlLink } from "@/components/urls/crawl-link";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { CHECKS, type Topic } from "@/lib/health/checks";
import { listFindings } from "@/lib/health/findings";
import type { Check, Health, Level } from "@/lib/health/health";
import { findingColumns } from "./findings-table";
import styles from "./health.module.css";

const FINDINGS_SHOWN = 5;

const LEVEL_LOOKS = {
  critical: { label: "Critical", tone: "error" },
  recommended: { label: "Recommendation", tone: "warning" },
  unchecked: { label: "Not checked", tone: undefined },
  passed: { label: "Passed", tone: "success" },
} as const;

interface Place {
  siteId: number;
  user: User;
}

export function FixLink({ siteId, user, topic }: Place & { topic: Topic }): ReactNode {
  const [label, path] = CHECKS[topic].link;
  if (path.startsWith("/settings") && !can(user, "site.settings")) return null;
  if (path === "" && !can(user, "site.crawl")) return null;
  return (
    <Link look="button" href={sitePath(siteId, path)}>
      {label}
    </Link>
  );
}

export function Explanation({ check: { topic, level, found, reasons, basis } }: { check: Check }): ReactNode {
  return (
    <>
      <p className={styles.address}>
        {found} {reasons.length > 1 && reasons.map(({ label, count }) => `${label}: ${formatCount(count)}.`).join(" ")}
      </p>
      {basis && (
        <p>
          <strong>Based on:</strong> {basis.what}, <Time at={basis.at} />.
        </p>
      )}
      <p>
        <strong>Why it matters:</strong> {CHECKS[topic].why}
      </p>
      {(level === "critical" || level === "recommended") && (
        <p>
          <strong>What to do:</strong> {CHECKS[topic].fix}
        </p>
      )}
    </>
  );
}

function CheckRow({ check, ...place }: Place & { check: Check }): ReactNode {
  const { topic, level, title, count } = check;
  const { siteId } = place;
  const { label, tone } = LEVEL_LOOKS[level];
  return (
    <details className={styles.check}>
      <summary>
        <span>
          {title} {count > 0 && level !== "passed" && <small>({formatCount(count)})</small>}
        </span>
        <Badge tone={tone}>{label}</Badge>
        <Icon name="down" />
      </summary>
      <div className={styles.opened}>
        <Explanation check={check} />
        {count > 0 && (
          <ListTable
            label={CHECKS[topic].subject}
            columns={findingColumns(siteId, topic)}
            rows={listFindings(siteId, check, { skip: 0, take: FINDINGS_SHOWN }).rows}
            rowId={({ id }) => id}
            empty="Those URLs are no longer here."
          />
        )}
        <Toolbar>
          {level !== "passed" && <FixLink {...place} topic={topic} />}
          {count > 0 && (
            <Link href={sitePath(siteId, `/health/${topic}`)}>
              {count > FINDINGS_SHOWN ? `See all ${formatCount(count)}` : "Open as a list"}
            </Link>
          )}
        </Toolbar>
      </div>
    </details>
  );
}

const GROUPS: [Level, (count: number) => string][] = [
  ["critical", (count) => plural(count, "critical issue")],
  ["recommended", (count) => plural(count, "recommendation")],
  ["unchecked", (count) => `${plural(count, "check")} with no result yet`],
];

export function CheckList({ health, ...place }: Place & { health: Health }): ReactNode {
  const withLevel = (level: Level): Check[] => health.checks.filter((check) => check.level === level);
  const list = (level: Level): ReactNode => (
    <div className={styles.checks}>
      {withLevel(level).map((check) => (
        <CheckRow key={check.topic} check={check} {...place} />
      ))}
    </div>
  );
  const clear = withLevel("passed").length === health.checks.length;
  return (
    <div className={styles.health}>
      <p>
        {clear && <Badge tone="success">Nothing to fix</Badge>} From the crawl that ended <Time at={health.crawledAt} />
        .
      </p>
      {health.doubt && (
        <Notice tone="warning">
          <p>
            {health.doubt} <CrawlLink siteId={place.siteId} /> to complete the checks.
          </p>
        </Notice>
      )}
      {GROUPS.filter(([level]) => withLevel(level).length > 0).map(([level, heading]) => (
        <section key={level}>
          <h2>{heading(withLevel(level).length)}</h2>

          {list(level)}
        </section>
      ))}
      {withLevel("passed").length > 0 && (
        <details className={styles.passed}>
          <summary>{plural(withLevel("passed").length, "passed check")}</summary>
          {list("passed")}
        </details>
      )}
    </div>
  );
}
