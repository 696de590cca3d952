import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import type { SitemapAudit } from "@/lib/store/deliver/verification";
import { displayPath } from "@/lib/urls/identity";
import styles from "./delivery.module.css";

function Paths({
  siteId,
  urls,
  children,
}: {
  siteId: number;
  urls: SitemapAudit["excluded"];
  children: string;
}): ReactNode {
  const { count, sample } = urls;
  if (count === 0) return null;
  return (
    <details className={styles.snippet}>
      <summary>
        {plural(count, "URL")} {children}
      </summary>
      <ul className={styles.paths}>
        {[...new Set(sample)].map((path) => (
          <li key={path}>
            <Link href={sitePath(siteId, "/check", { url: path })}>{displayPath(path)}</Link>
          </li>
        ))}
        {count > sample.length && <li>and {formatCount(count - sample.length)} more</li>}
      </ul>
    </details>
  );
}

/** A sitemap that the site makes by itself, and what it lists that Mapwright would not. */
export function Audit({ siteId, audit }: { siteId: number; audit: SitemapAudit }): ReactNode {
  return (
    <>
      <p>
        <ExternalLink href={audit.url} /> has {plural(audit.urls, "URL")}. {audit.detail}
      </p>
      <Paths siteId={siteId} urls={audit.excluded}>
        that you excluded
      </Paths>
      <Paths siteId={siteId} urls={audit.leftOut}>
        that should not be there: broken, redirected, noindex and the like
      </Paths>
    </>
  );
}
