import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge, Panel } from "@/components/admin/panel";
import { Path, VerdictBadge } from "@/components/urls/verdict";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { type ClickedUrl, clickedUrlsOutsideSitemap, clickTotals } from "@/lib/store/coverage/clicks";
import { siteCoverage } from "@/lib/store/coverage/sites";
import { ClicksPeriod } from "./basis";
import styles from "./coverage.module.css";
import { listedUrlsHref } from "./links";

const SHOWN = 10;

export function clickColumns(siteId: number): Column<ClickedUrl>[] {
  return [
    {
      key: "path",
      label: "URL",
      width: "50%",
      cell: ({ pageId, path }) => (
        <Link href={pageId === null ? sitePath(siteId, "/check", { url: path }) : sitePath(siteId, `/urls/${pageId}`)}>
          <Path path={path} />
        </Link>
      ),
    },
    {
      key: "status",
      label: "Status",
      cell: ({ verdict }) =>
        verdict ? (
          <VerdictBadge verdict={verdict} evidence={null} />
        ) : (
          <Badge tone="warning">Not found by a crawl</Badge>
        ),
    },
    { key: "clicks", label: "Clicks", numeric: true, cell: ({ clicks }) => formatCount(clicks) },
    { key: "impressions", label: "Impressions", numeric: true, cell: ({ impressions }) => formatCount(impressions) },
  ];
}

export function ClicksOutsideSitemap({ siteId }: { siteId: number }): ReactNode {
  const [outside, inside] = [clickTotals(siteId, "outside"), clickTotals(siteId, "in-sitemap")];
  const rows = clickedUrlsOutsideSitemap(siteId, { skip: 0, take: SHOWN });
  return (
    <Panel title="URLs with clicks that are not in the sitemap">
      {siteCoverage(siteId).clicksAt !== null && (
        <p>
          <Link href={sitePath(siteId, "/coverage/clicks")}>
            {plural(outside.clicks, "click")} went to {plural(outside.urls, "URL")}
          </Link>{" "}
          outside the sitemap, and{" "}
          <Link href={listedUrlsHref(siteId, { clicks: "some", sort: "clicks", order: "desc" })}>
            {formatCount(inside.clicks)} to {plural(inside.urls, "URL")}
          </Link>{" "}
          in it.
        </p>
      )}
      {rows.length > 0 && (
        <ListTable
          label="URLs with clicks"
          columns={clickColumns(siteId)}
          rows={rows}
          rowId={({ path }) => path}
          empty=""
        />
      )}
      <p className={styles.note}>
        <ClicksPeriod siteId={siteId} />
      </p>
    </Panel>
  );
}
