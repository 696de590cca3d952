import { Fragment, type ReactNode } from "react";
import { Link } from "@/components/admin/link";
import type { Column } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { listedUrlsHref } from "@/components/coverage/links";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { percentIndexed } from "@/lib/coverage/overview";
import { defaultName } from "@/lib/sites/site";
import type { LiveState, SiteRow } from "@/lib/status/site-rows";
import type { Tone } from "@/lib/web/action";

const DOING: Record<string, string> = {
  crawl: "Crawling",
  publish: "Publishing",
  deliver: "Delivering",
  submit: "Submitting",
  delete: "Being deleted",
};

const LIVE: Record<LiveState, { label: string; tone?: Tone }> = {
  live: { label: "Live", tone: "success" },
  unpublished: { label: "Not published" },
  unchecked: { label: "Not checked" },
  "not-on-site": { label: "Not on the site", tone: "warning" },
  blocked: { label: "Blocked", tone: "error" },
  "not-live": { label: "Not live", tone: "error" },
};

function stateOf({ site, doing = "", crawlPaused }: SiteRow): string | undefined {
  if (DOING[doing]) return DOING[doing];
  if (site.paused) return "Paused";
  return crawlPaused ? "Crawl paused" : undefined;
}

function Name(row: SiteRow): ReactNode {
  const state = stateOf(row);
  return (
    <>
      <Link href={sitePath(row.site.id)} title={defaultName(row.site.url)}>
        {row.site.name}
      </Link>
      {state && <small> — {state}</small>}
    </>
  );
}

function Tags({ tags }: SiteRow): ReactNode {
  return tags.map((tag, place) => (
    <Fragment key={tag}>
      {place > 0 && ", "}
      <Link href={`/sites?${new URLSearchParams({ tag })}`}>{tag}</Link>
    </Fragment>
  ));
}

export function Live({ site, live }: SiteRow): ReactNode {
  return (
    <Link href={sitePath(site.id, live === "unpublished" ? "/sitemaps" : "/delivery")}>
      <Badge tone={LIVE[live].tone}>{LIVE[live].label}</Badge>
    </Link>
  );
}

function Incidents({ site, incidents, unchecked }: SiteRow): ReactNode {
  const [worst] = incidents;
  if (!worst) return <small>{unchecked ? "Not checked" : "None"}</small>;
  return (
    <Link href={sitePath(site.id, "/incidents")} title={incidents.map(({ message }) => message).join("\n")}>
      <Badge tone={worst.level}>{plural(incidents.length, "incident")}</Badge>
    </Link>
  );
}

function Urls({ row, status }: { row: SiteRow; status: "listed" | "error" }): ReactNode {
  if (row.checked === 0) return <small>Not crawled</small>;
  const count = status === "listed" ? row.listed : row.errors;
  return <Link href={sitePath(row.site.id, "/urls", { status })}>{formatCount(count)}</Link>;
}

function Indexed({ site, indexed, inspected }: SiteRow): ReactNode {
  const percent = percentIndexed({ indexed, notIndexed: inspected - indexed });
  if (percent === undefined) return <small>Not known</small>;
  const title = `Google has indexed ${formatCount(indexed)} of the ${plural(inspected, "URL")} inspected.`;
  return (
    <Link href={listedUrlsHref(site.id, { google: "inspected" })} title={title}>
      {percent}% of {formatCount(inspected)}
    </Link>
  );
}

function Submitted({ site, submitted }: SiteRow): ReactNode {
  if (submitted === null) return <small>Never</small>;
  return (
    <Link href={sitePath(site.id, "/submissions")}>
      <Time at={submitted} />
    </Link>
  );
}

export const siteColumns: Column<SiteRow>[] = [
  { key: "name", label: "Site", sort: "asc", cell: Name },
  { key: "tags", label: "Tags", sort: "asc", cell: Tags },
  { key: "live", label: "Live", sort: "asc", cell: Live },
  { key: "incidents", label: "Incidents", sort: "desc", cell: Incidents },
  { key: "listed", label: "URLs", sort: "desc", numeric: true, cell: (row) => <Urls row={row} status="listed" /> },
  {
    key: "errors",
    label: "Errors",
    sort: "desc",
    numeric: true,
    hidden: true,
    cell: (row) => <Urls row={row} status="error" />,
  },
  { key: "indexed", label: "Indexed", sort: "desc", numeric: true, cell: Indexed },
  { key: "submitted", label: "Last submitted", sort: "desc", cell: Submitted },
  {
    key: "crawled",
    label: "Last crawled",
    sort: "desc",
    hidden: true,
    cell: ({ crawled }) => <Time at={crawled} fallback="Never" />,
  },
  {
    key: "published",
    label: "Last published",
    sort: "desc",
    hidden: true,
    cell: ({ published }) => <Time at={published} fallback="Never" />,
  },
  { key: "schedule", label: "Schedule", sort: "asc", hidden: true, cell: ({ schedule }) => schedule },
];
