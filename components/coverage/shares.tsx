import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Figures, Panel } from "@/components/admin/panel";
import { Path } from "@/components/urls/verdict";
import { formatCount, plural } from "@/lib/base/words";
import { type IndexShare, percentIndexed, sharesBySection } from "@/lib/coverage/overview";
import type { UrlFilter } from "@/lib/pages/list/filter";
import type { Site } from "@/lib/sites/site";
import { InspectedWhen } from "./basis";
import styles from "./coverage.module.css";
import { listedUrlsHref } from "./links";

const PARTS = [
  { part: "indexed", label: "Indexed", google: "indexed" },
  { part: "notIndexed", label: "Not indexed", google: "not-indexed" },
  { part: "notInspected", label: "Not inspected", google: "not-inspected" },
] as const;

/** It repeats numbers that stand beside it. */
function ShareBar({ share }: { share: IndexShare }): ReactNode {
  return (
    <span className={styles.bar} aria-hidden="true">
      {PARTS.map(({ part }) => share[part] > 0 && <span key={part} data-part={part} style={{ flex: share[part] }} />)}
    </span>
  );
}

export function SitemapShare({ siteId, share }: { siteId: number; share: IndexShare }): ReactNode {
  const href = (google?: UrlFilter["google"]): ReturnType<typeof listedUrlsHref> => listedUrlsHref(siteId, { google });
  const percent = percentIndexed(share);
  const listed = <Link href={href()}>{plural(share.listed, "URL")} in the sitemap</Link>;
  return (
    <Panel title="How much of the sitemap is indexed">
      {percent === undefined ? (
        <p>None of the {listed} has been inspected yet.</p>
      ) : (
        <p>
          Of the {listed}, <Link href={href("inspected")}>{formatCount(share.inspected)}</Link>{" "}
          {share.inspected === 1 ? "has" : "have"} been inspected, and{" "}
          <strong>
            <Link href={href("indexed")}>{percent}%</Link> of those are indexed
          </strong>
          .
        </p>
      )}
      <ShareBar share={share} />
      <Figures
        items={[
          ...PARTS.map(({ part, label, google }) => ({ label, value: share[part], href: href(google) })),
          { label: "Dropped out", value: share.dropped, href: href("dropped") },
        ]}
      />
      {percent !== undefined && (
        <p className={styles.note}>
          Inspected <InspectedWhen {...share} />.
        </p>
      )}
    </Panel>
  );
}

function sectionColumns(siteId: number): Column<IndexShare>[] {
  const link = ({ folder }: IndexShare, text: string, google?: UrlFilter["google"]): ReactNode => (
    <Link href={listedUrlsHref(siteId, { folder, google })}>{text}</Link>
  );
  const shareCell = (share: IndexShare): ReactNode => {
    const percent = percentIndexed(share);
    return (
      <span className={styles.share}>
        <ShareBar share={share} />
        {link(
          share,
          percent === undefined ? "Not known" : `${percent}% of ${formatCount(share.inspected)}`,
          "inspected",
        )}
      </span>
    );
  };
  return [
    {
      key: "section",
      label: "Section",
      cell: ({ folder = "/" }) => (
        <strong>
          <Path path={folder} />
        </strong>
      ),
    },
    { key: "listed", label: "In sitemap", numeric: true, cell: (share) => link(share, formatCount(share.listed)) },
    ...PARTS.map(({ part, label, google }) => ({
      key: part,
      label,
      numeric: true,
      cell: (share: IndexShare) => link(share, formatCount(share[part]), google),
    })),
    { key: "share", label: "Indexed, of those inspected", width: "26%", cell: shareCell },
    { key: "age", label: "Inspected", cell: (share) => <InspectedWhen {...share} /> },
  ];
}

export async function SectionShares({ site }: { site: Site }): Promise<ReactNode> {
  const shares = await sharesBySection(site);
  if (shares.length === 0) return null;
  return (
    <Panel title="By section">
      <ListTable
        label="Sections"
        columns={sectionColumns(site.id)}
        rows={shares}
        rowId={({ folder = "" }) => folder}
        empty=""
      />
    </Panel>
  );
}
