import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import type { Column } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { describeSchedule } from "@/lib/settings/cron";
import { isAdopted } from "@/lib/sites/register";
import { defaultName } from "@/lib/sites/site";
import type { SiteRow } from "@/lib/status/site-list";

const DOING: Record<string, string> = {
  crawl: "Crawling",
  publish: "Publishing",
  deliver: "Delivering",
  submit: "Submitting",
  delete: "Being deleted",
};

/** How a site stands when it has no problem and nothing is running. */
export function IdleBadge({ site, unchecked, crawlPaused }: SiteRow): ReactNode {
  if (site.paused) return <Badge>Paused</Badge>;
  if (crawlPaused) return <Badge tone="warning">Crawl paused</Badge>;
  if (site.liveVersion === null) return <Badge>Not published</Badge>;
  return unchecked ? <Badge>Not checked</Badge> : <Badge tone="success">Published</Badge>;
}

function Status(row: SiteRow): ReactNode {
  const {
    problems: [problem],
    doing,
  } = row;
  if (doing && DOING[doing]) return <Badge tone="info">{DOING[doing]}</Badge>;
  if (problem) {
    return (
      <Link href={problem.href} title={problem.message}>
        <Badge tone={problem.level}>{problem.headline}</Badge>
      </Link>
    );
  }
  return <IdleBadge {...row} />;
}

export const siteColumns: Column<SiteRow>[] = [
  {
    key: "name",
    label: "Site",
    sort: "asc",
    width: "30%",
    cell: ({ site }) => (
      <>
        <Link href={sitePath(site.id)}>{site.name}</Link>
        {site.name !== defaultName(site.url) && (
          <div>
            <small>{defaultName(site.url)}</small>
          </div>
        )}
      </>
    ),
  },
  { key: "status", label: "Status", cell: (row) => <Status {...row} /> },
  {
    key: "listed",
    label: "Listed",
    sort: "desc",
    numeric: true,
    cell: ({ site, listed }) => (
      <Link href={sitePath(site.id, "/urls", { status: "listed" })}>{formatCount(listed)}</Link>
    ),
  },
  {
    key: "errors",
    label: "Errors",
    sort: "desc",
    numeric: true,
    cell: ({ site, errors }) => (
      <Link href={sitePath(site.id, "/urls", { status: "error" })}>{formatCount(errors)}</Link>
    ),
  },
  { key: "crawled", label: "Crawled", sort: "desc", cell: ({ crawled }) => <Time at={crawled} fallback="Never" /> },
  {
    key: "published",
    label: "Published",
    sort: "desc",
    cell: ({ published }) => <Time at={published} fallback="Never" />,
  },
  {
    key: "schedule",
    label: "Schedule",
    cell: ({ site }) =>
      site.paused ? "Paused" : isAdopted(site.id) ? describeSchedule(site.settings.schedule) : "Off",
  },
];
