import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge } from "@/components/admin/panel";
import styles from "@/components/dashboard/dashboard.module.css";
import { sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import { healthSummary } from "@/lib/health/health";
import type { Site } from "@/lib/sites/site";

const SHOWN = 8;

/** The sites with the most to fix first. */
export function HealthWidget({ sites }: { sites: Site[] }): ReactNode {
  const checked = sites
    .flatMap((site) => {
      const summary = healthSummary(site);
      return summary ? { site, ...summary } : [];
    })
    .sort((a, b) => b.critical - a.critical || b.recommended - a.recommended);
  if (checked.length === 0) return <p>A site's health is checked after its first crawl.</p>;
  return (
    <>
      <ul className={styles.rows}>
        {checked.slice(0, SHOWN).map(({ site, critical, recommended }) => (
          <li key={site.id}>
            <Link href={sitePath(site.id, "/health")} aria-label={`Site Health of ${site.name}`}>
              {site.name}
            </Link>
            <div>
              {critical > 0 && <Badge tone="error">{critical} critical</Badge>}{" "}
              {recommended > 0 && <Badge tone="warning">{recommended} recommended</Badge>}
              {critical + recommended === 0 && <Badge tone="success">Nothing to fix</Badge>}
            </div>
          </li>
        ))}
      </ul>
      {checked.length > SHOWN && (
        <p className={styles.more}>And {plural(checked.length - SHOWN, "site")} with as little to fix, or less.</p>
      )}
    </>
  );
}
