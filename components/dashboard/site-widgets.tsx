import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge } from "@/components/admin/panel";
import { IdleBadge } from "@/components/sites/site-columns";
import { describeProblem } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural, shorten } from "@/lib/base/words";
import { dayRanges, toChangeFilter } from "@/lib/pages/history/change-log";
import type { SiteProblem } from "@/lib/status/attention";
import { serverProblem } from "@/lib/status/server";
import type { SiteRow } from "@/lib/status/site-list";
import { countChanges } from "@/lib/store/pages/change-log";
import type { Href } from "@/lib/web/href";
import styles from "./dashboard.module.css";

const SHOWN = 10;

function badgeOf({ subject, level }: SiteProblem): string {
  if (subject === "incident") return "Incident";
  return level === "error" ? "Problem" : "To do";
}

export function Attention({ sites }: { sites: SiteRow[] }): ReactNode {
  const problems = sites
    .flatMap(({ site, problems }) => problems.map((problem) => ({ site, ...problem })))
    .sort((a, b) => Number(b.level === "error") - Number(a.level === "error"));
  const sitesWithProblems = sites.filter((row) => row.problems.length > 0).length;
  const ofServer = serverProblem();
  if (problems.length === 0 && ofServer)
    return (
      <p>
        <Badge tone="error">Problem</Badge> The server needs attention: see the notice above.
      </p>
    );
  const unchecked = sites.filter((row) => row.unchecked || row.crawlPaused).length;
  if (problems.length === 0 && unchecked > 0) {
    return (
      <p>
        No problem is known, but <Link href="/sites">{plural(unchecked, "site")}</Link>{" "}
        {unchecked === 1 ? "has" : "have"} not been fully checked lately.
      </p>
    );
  }
  if (problems.length === 0)
    return (
      <p>
        <Badge tone="success">All clear</Badge> Nothing needs your attention.
      </p>
    );
  return (
    <>
      <ul className={styles.rows}>
        {problems.slice(0, SHOWN).map((problem) => (
          <li key={`${problem.site.id} ${problem.subject} ${problem.item}`}>
            <div>
              <Link href={problem.href}>
                <strong>
                  {problem.site.name}: {problem.headline}
                </strong>
              </Link>
              <div>{shorten(describeProblem(problem), 300)}</div>
            </div>
            <div>
              <Badge tone={problem.level}>{badgeOf(problem)}</Badge>
            </div>
          </li>
        ))}
      </ul>
      {problems.length > SHOWN && (
        <p className={styles.more}>
          <Link href="/sites?status=attention">See the {plural(sitesWithProblems, "site")} that need attention</Link>
        </p>
      )}
    </>
  );
}

function stateOf(row: SiteRow): ReactNode {
  if (row.doing) return <Badge tone="info">Working</Badge>;
  if (row.problems[0]) return <Badge tone={row.problems[0].level}>Needs attention</Badge>;
  return <IdleBadge {...row} />;
}

export function AtAGlance({ sites }: { sites: SiteRow[] }): ReactNode {
  const count = ({ site }: SiteRow, href: Href, value: number, words: string): ReactNode => (
    <td>
      <Link href={href} aria-label={`${formatCount(value)} ${words} on ${site.name}`}>
        {formatCount(value)}
      </Link>
    </td>
  );
  return (
    <>
      <table className={styles.sites}>
        <thead>
          <tr>
            {["Site", "Listed", "Added in 7 days", "Errors", "State"].map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sites.slice(0, SHOWN).map((row) => (
            <tr key={row.site.id}>
              <td>
                <Link href={sitePath(row.site.id)}>{row.site.name}</Link>
              </td>
              {count(row, sitePath(row.site.id, "/urls", { status: "listed" }), row.listed, "listed")}
              {count(
                row,
                sitePath(row.site.id, "/changes", { ...dayRanges(row.site).week, status: "new" }),
                countChanges(toChangeFilter(row.site, dayRanges(row.site).week)).new,
                "added",
              )}
              {count(row, sitePath(row.site.id, "/urls", { status: "error" }), row.errors, "with errors")}
              <td>{stateOf(row)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className={styles.more}>
        <Link href="/sites">{sites.length > SHOWN ? `See all ${plural(sites.length, "site")}` : "Go to Sites"}</Link>
      </p>
    </>
  );
}
