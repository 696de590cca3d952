import { Fragment, type ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge, Figures } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { Live } from "@/components/sites/site-columns";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural, shorten } from "@/lib/base/words";
import { countRecentlyRepaired, type FeedEntry, incidentFeed } from "@/lib/status/incident-feed";
import { serverProblem } from "@/lib/status/server";
import { isReadyToPublish, type SiteList } from "@/lib/status/site-list";
import type { SiteRow } from "@/lib/status/site-rows";
import { currentScreen } from "@/lib/web/screen";
import styles from "./dashboard.module.css";

const RECENT_SHOWN = 30;
const OLDER_SHOWN = 5;
const SITES_NAMED = 10;

function Incident({ problem, sites }: FeedEntry): ReactNode {
  return (
    <li>
      <div>
        {sites.slice(0, SITES_NAMED).map(({ id, name, href }, place) => (
          <Fragment key={id}>
            {place > 0 && ", "}
            <Link href={href}>
              <strong>{name}</strong>
            </Link>
          </Fragment>
        ))}
        {sites.length > SITES_NAMED && ` and ${formatCount(sites.length - SITES_NAMED)} more`}
        {problem.subject !== "incident" && `: ${problem.headline}`}
        <div>{shorten(problem.detail, 300)}</div>
      </div>
      <div className={styles.when}>
        <Badge tone={problem.level}>{problem.level === "error" ? "Error" : "Warning"}</Badge>
        <div>
          <small>
            <Time at={problem.since} fallback="" />
          </small>
        </div>
      </div>
    </li>
  );
}

function Period({ title, entries }: { title: string; entries: FeedEntry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <>
      <h3 className={styles.period}>{title}</h3>
      <ul className={styles.rows}>
        {entries.map((entry) => (
          <Incident key={`${entry.sites[0]?.id} ${entry.problem.subject} ${entry.problem.item}`} {...entry} />
        ))}
      </ul>
    </>
  );
}

function NoIncidents({ unchecked }: { unchecked: number }): ReactNode {
  if (serverProblem()) return <p>No site has an incident, but the server has a problem: see the notice above.</p>;
  if (unchecked > 0) {
    return (
      <p>
        No incident is known, but <Link href="/sites?status=unchecked">{plural(unchecked, "site")}</Link>{" "}
        {unchecked === 1 ? "has" : "have"} not been fully checked lately.
      </p>
    );
  }
  return (
    <p>
      <Badge tone="success">All clear</Badge> No site has an incident.
    </p>
  );
}

function OpenIncidents({ rows }: { rows: SiteRow[] }): ReactNode {
  const { recent, older } = incidentFeed(rows, currentScreen().user);
  const more = Math.max(0, recent.length - RECENT_SHOWN) + Math.max(0, older.length - OLDER_SHOWN);
  return (
    <>
      {recent.length === 0 && <p>No open incident began in the last 24 hours.</p>}
      <Period title="In the last 24 hours" entries={recent.slice(0, RECENT_SHOWN)} />
      <Period title="Earlier, and still open" entries={older.slice(0, OLDER_SHOWN)} />
      <p className={styles.more}>
        {more > 0 && `And ${formatCount(more)} more. `}
        <Link href="/incidents">See all incidents</Link>
      </p>
    </>
  );
}

export function Incidents({ rows, counts }: SiteList): ReactNode {
  const repaired = countRecentlyRepaired(rows);
  return (
    <>
      {counts.incidents === 0 ? <NoIncidents unchecked={counts.unchecked} /> : <OpenIncidents rows={rows} />}
      {repaired > 0 && (
        <p className={styles.more}>
          Repaired in the last 24 hours: <Link href="/incidents?status=ended">{plural(repaired, "incident")}</Link>.
        </p>
      )}
    </>
  );
}

function waitsFor({ live, listed }: SiteRow): string {
  return live === "unpublished" ? `${plural(listed, "URL")}, not published yet` : "Changes await approval";
}

export function ReadyToPublish({ rows }: SiteList): ReactNode {
  const waiting = rows.filter(isReadyToPublish);
  if (waiting.length === 0) return <p>No sitemap is waiting for approval.</p>;
  return (
    <>
      <ul className={styles.rows}>
        {waiting.slice(0, SITES_NAMED).map((row) => (
          <li key={row.site.id}>
            <Link href={sitePath(row.site.id, row.live === "unpublished" ? "" : "/sitemaps")}>{row.site.name}</Link>
            <small>{waitsFor(row)}</small>
          </li>
        ))}
      </ul>
      {waiting.length > SITES_NAMED && (
        <p className={styles.more}>
          And <Link href="/sites?status=ready">{plural(waiting.length - SITES_NAMED, "more site")}</Link>.
        </p>
      )}
    </>
  );
}

/** A few sites are named as well. More are better read in All Sites. */
export function AtAGlance({ rows, counts }: SiteList): ReactNode {
  return (
    <>
      <Figures
        items={[
          { label: counts.all === 1 ? "Site" : "Sites", value: counts.all, href: "/sites" },
          { label: "Live", value: counts.live, href: "/sites?status=live" },
          { label: "Not live", value: counts["not-live"], href: "/sites?status=not-live" },
          { label: "Not published", value: counts.unpublished, href: "/sites?status=unpublished" },
          { label: "With incidents", value: counts.incidents, href: "/sites?status=incidents" },
        ]}
      />
      {rows.length <= SITES_NAMED && (
        <ul className={styles.rows}>
          {rows.map((row) => (
            <li key={row.site.id}>
              <Link href={sitePath(row.site.id)}>{row.site.name}</Link>
              <Live {...row} />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
