import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge } from "@/components/admin/panel";
import { HEADLINES } from "@/lib/alerts/problems";
import { describeProblem } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural, shorten } from "@/lib/base/words";
import type { SiteRow } from "@/lib/status/site-list";
import { groupCounts } from "@/lib/store/pages/counts";
import styles from "./dashboard.module.css";

const SHOWN = 10;

export function Attention({ sites }: { sites: SiteRow[] }): ReactNode {
  const troubles = sites
    .flatMap(({ site, troubles }) => troubles.map((trouble) => ({ site, ...trouble })))
    .sort((a, b) => Number(b.level === "error") - Number(a.level === "error"));
  const troubled = sites.filter((row) => row.troubles.length > 0).length;
  if (troubles.length === 0)
    return (
      <p>
        <Badge tone="success">All clear</Badge> Nothing needs your attention.
      </p>
    );
  return (
    <>
      <ul className={styles.rows}>
        {troubles.slice(0, SHOWN).map((trouble) => (
          <li key={`${trouble.site.id} ${trouble.topic}`}>
            <div>
              <Link href={trouble.href}>
                <strong>
                  {trouble.site.name}: {HEADLINES[trouble.topic].raised}
                </strong>
              </Link>
              <div>{shorten(describeProblem(trouble), 300)}</div>
            </div>
            <div>
              <Badge tone={trouble.level}>{trouble.level === "error" ? "Problem" : "To do"}</Badge>
            </div>
          </li>
        ))}
      </ul>
      {troubles.length > SHOWN && (
        <p className={styles.more}>
          <Link href="/sites?status=attention">See the {plural(troubled, "site")} that need attention</Link>
        </p>
      )}
    </>
  );
}

function stateOf({ site, troubles, doing }: SiteRow): ReactNode {
  if (doing) return <Badge tone="info">Working</Badge>;
  if (troubles[0]) return <Badge tone={troubles[0].level}>Needs attention</Badge>;
  if (site.paused) return <Badge>Paused</Badge>;
  return site.liveVersion === null ? <Badge>Not published</Badge> : <Badge tone="success">Published</Badge>;
}

export function AtAGlance({ sites }: { sites: SiteRow[] }): ReactNode {
  const count = ({ site }: SiteRow, status: string, value: number, words: string): ReactNode => (
    <td>
      <Link href={sitePath(site.id, "/urls", { status })} aria-label={`${formatCount(value)} ${words} on ${site.name}`}>
        {formatCount(value)}
      </Link>
    </td>
  );
  return (
    <>
      <table className={styles.sites}>
        <thead>
          <tr>
            {["Site", "Listed", "New", "Errors", "State"].map((heading) => (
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
              {count(row, "listed", row.listed, "listed")}
              {count(row, "waiting", groupCounts(row.site.id).waiting, "waiting for review")}
              {count(row, "error", row.errors, "with errors")}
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
