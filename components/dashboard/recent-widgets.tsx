import type { ReactNode } from "react";
import { Entry, siteOf, whoDid } from "@/components/activity/entry";
import { Link } from "@/components/admin/link";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { activityScope, type User } from "@/lib/auth/access";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { listActivity } from "@/lib/store/activity";
import { changingCrawls } from "@/lib/store/changing-crawls";
import { latestReceipts } from "@/lib/store/submit/receipts";
import { RESULTS } from "@/lib/submit/adapters/answers";
import styles from "./dashboard.module.css";

const SHOWN = 6;

/** The names of the user's sites, by id. */
type Names = Map<number, string>;

function Row({ at, children }: { at: number | null; children: ReactNode }): ReactNode {
  return (
    <li>
      <div>{children}</div>
      <small>
        <Time at={at} />
      </small>
    </li>
  );
}

export function RecentChanges({ names }: { names: Names }): ReactNode {
  const crawls = changingCrawls([...names.keys()], SHOWN);
  if (crawls.length === 0) return <p>No changes yet. Pages that a crawl finds new, changed or gone will show here.</p>;
  return (
    <ul className={styles.rows}>
      {crawls.map(({ id, siteId, finishedAt, added, changed, removed }) => (
        <Row key={id} at={finishedAt}>
          {names.get(siteId)}:{" "}
          <Link href={sitePath(siteId, "/changes", { crawl: id })}>
            {Object.entries({ added, changed, removed })
              .filter(([, count]) => count > 0)
              .map(([kind, count]) => `${formatCount(count)} ${kind}`)
              .join(", ")}
          </Link>
        </Row>
      ))}
    </ul>
  );
}

export async function Submissions({ names }: { names: Names }): Promise<ReactNode> {
  const receipts = await latestReceipts([...names.keys()], SHOWN);
  if (receipts.length === 0)
    return <p>Nothing has been sent to a search engine yet. Publish a site, then press Submit.</p>;
  return (
    <ul className={styles.rows}>
      {receipts.map(({ id, siteId, at, engineName, subject, count, result }) => (
        <Row key={id} at={at}>
          {names.get(siteId)}:{" "}
          <Link href={sitePath(siteId, `/submissions/${id}`)}>
            {subject === "pages" ? plural(count, "page") : subject} to {engineName}
          </Link>{" "}
          <Badge tone={RESULTS[result].tone}>{RESULTS[result].label}</Badge>
        </Row>
      ))}
    </ul>
  );
}

export async function RecentActivity({ user }: { user: User }): Promise<ReactNode> {
  const { rows } = await listActivity(activityScope(user), { take: SHOWN });
  if (rows.length === 0) return <p>Nothing has happened yet.</p>;
  return (
    <>
      <ul className={styles.rows}>
        {rows.map((row) => (
          <Row key={row.id} at={row.at}>
            <Entry activity={row} user={user} />
            <div>
              <small>{[whoDid(row), siteOf(row)].filter(Boolean).join(" · ")}</small>
            </div>
          </Row>
        ))}
      </ul>
      <p className={styles.more}>
        <Link href="/activity">See all activity</Link>
      </p>
    </>
  );
}
