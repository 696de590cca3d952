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
import { latestCrawl } from "@/lib/store/crawl/crawls";

const DOING: Record<string, string> = {
  crawl: "Crawling",
  publish: "Publishing",
  deliver: "Delivering",
  submit: "Submitting",
  delete: "Being deleted",
};

function Status({ site, problems: [problem], unchecked, doing }: SiteRow): ReactNode {
  if (doing && DOING[doing]) return <Badge tone="info">{DOING[doing]}</Badge>;
  if (problem) {
    return (
      <Link href={problem.href} title={problem.message}>
        <Badge tone={problem.level}>{problem.headline}</Badge>
      </Link>
    );
  }
  if (site.paused) return <Badge>Paused</Badge>;
  if (latestCrawl(site.id)?.state === "paused") return <Badge tone="warning">Crawl paused</Badge>;
  if (unchecked) return <Badge>Not checked</Badge>;
  return site.liveVersion === null ? <Badge>Not published</Badge> : <Badge tone="success">Published</Badge>;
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
