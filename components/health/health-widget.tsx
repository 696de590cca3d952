import type { ReactNode } from "react";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { Badge } from "@/components/admin/panel";
import styles from "@/components/dashboard/dashboard.module.css";
import { sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import { type HealthRow, healthOfSites } from "@/lib/pipeline/audits";
import type { Site } from "@/lib/sites/site";

const SHOWN = 8;

const WAITING = {
  "never-crawled": "Not crawled yet",
  crawling: "Being crawled",
  checking: "Being checked",
  failed: "The check failed",
};

function Badges({ state, summary }: HealthRow): ReactNode {
  const { critical = 0, recommended = 0, unchecked = 0 } = summary ?? {};
  return (
    <>
      {critical > 0 && <Badge tone="error">{critical} critical</Badge>}{" "}
      {recommended > 0 && <Badge tone="warning">{plural(recommended, "recommendation")}</Badge>}{" "}
      {state !== "current" ? (
        <Badge>{WAITING[state]}</Badge>
      ) : unchecked > 0 ? (
        <Badge>{unchecked} not checked</Badge>
      ) : (
        critical + recommended === 0 && <Badge tone="success">Nothing to fix</Badge>
      )}
    </>
  );
}

export async function HealthWidget({ sites }: { sites: Site[] }): Promise<ReactNode> {
  const rows = await healthOfSites(sites);
  return (
    <>
      <ul className={styles.rows}>
        {rows.slice(0, SHOWN).map((row) => (
          <li key={row.site.id}>
            <Link href={sitePath(row.site.id, "/health")} aria-label={`Site Health of ${row.site.name}`}>
              {row.site.name}
            </Link>
            <div>
              <Badges {...row} />
            </div>
          </li>
        ))}
      </ul>
      {rows.length > SHOWN && (
        <p className={styles.more}>And {plural(rows.length - SHOWN, "more site")}. The worst come first.</p>
      )}
      {rows.some(({ state }) => state === "checking") && <AutoRefresh every={3000} />}
    </>
  );
}
