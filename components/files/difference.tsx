import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Facts, Figures, Panel } from "@/components/admin/panel";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { type Reason, VERDICTS } from "@/lib/listing/reasons";
import type { OwnSitemapComparison } from "@/lib/publish/versions/compare";
import { removedCount } from "@/lib/store/publish/difference";
import type { ChangeGroup } from "@/lib/store/publish/entry-changes";
import type { Version } from "@/lib/store/publish/versions";
import { displayPath } from "@/lib/urls/identity";
import type { Href } from "@/lib/web/href";
import { compareHref, removalLabel } from "./links";

/** How a version differs from the one before it. */
export function DifferenceFigures({ version }: { version: Version }): ReactNode {
  const { siteId, number, count, difference } = version;
  const href = (group: ChangeGroup, reason?: Reason): Href => compareHref(siteId, number - 1, number, group, reason);
  const reasons = (Object.entries(difference.removed) as [Reason, number][]).sort(([, a], [, b]) => b - a);
  return (
    <>
      <Figures
        items={[
          { label: "URLs in all", value: count },
          { label: "added", value: difference.added, href: href("added") },
          { label: "removed", value: removedCount(difference), href: href("removed") },
          { label: "lastmod updated", value: difference.redated, href: href("redated") },
        ]}
      />
      {reasons.length > 0 && (
        <Facts
          items={Object.fromEntries(
            reasons.map(([reason, removed]) => [
              removalLabel(reason),
              <Link key={reason} href={href("removed", reason)}>
                {plural(removed, "URL")} removed
              </Link>,
            ]),
          )}
        />
      )}
    </>
  );
}

export function OwnSitemapPanel({ siteId, own }: { siteId: number; own: OwnSitemapComparison }): ReactNode {
  const leftOut = own.leftOut.reduce((sum, { count }) => sum + count, 0);
  const examples = own.leftOut.map(({ reason, count, examples: pages }) => [
    `${VERDICTS[reason].label} (${formatCount(count)})`,
    <>
      {pages.map(({ id, path }) => (
        <div key={id}>
          <Link href={sitePath(siteId, `/urls/${id}`)}>{displayPath(path)}</Link>
        </div>
      ))}
      {count > pages.length && <Link href={sitePath(siteId, "/urls", { reason })}>All URLs with this reason</Link>}
    </>,
  ]);
  return (
    <Panel title="Beside the site's own sitemap">
      <Figures
        items={[
          { label: "in both", value: own.inBoth },
          { label: "only in Mapwright's", value: own.onlyListed },
          { label: "only in the site's own", value: leftOut },
        ]}
      />
      {leftOut > 0 && <Facts items={Object.fromEntries(examples)} />}
    </Panel>
  );
}
