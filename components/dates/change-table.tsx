import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { shorten } from "@/lib/base/words";
import { lastFinishedCrawl } from "@/lib/store/crawl/crawls";
import type { CrawlChange, CrawlWithChanges } from "@/lib/store/pages/crawl-changes";
import { countChanges, listChanges, RECENT_DAYS, recentCrawlIds } from "@/lib/store/pages/crawl-changes";
import { displayPath } from "@/lib/urls/identity";
import type { ScreenState } from "@/lib/web/screen";
import { DismissButton, EventBadge, EventDetails } from "./event";

const CRAWL_NAMES = { full: "Crawl", quick: "Quick check" };
const RECENT = { value: "recent", label: `All of the last ${RECENT_DAYS} days` };

export function changeColumns(siteId: number): Column<CrawlChange>[] {
  return [
    {
      key: "url",
      label: "URL",
      width: "30%",
      cell: ({ pageId, path, title }) => (
        <>
          <Link href={sitePath(siteId, `/urls/${pageId}`)}>
            <bdi>{shorten(displayPath(path), 120)}</bdi>
          </Link>
          <br />
          <small>
            <bdi>{shorten(title, 120)}</bdi>
          </small>
        </>
      ),
    },
    { key: "kind", label: "Change", width: "11em", cell: (event) => <EventBadge event={event} /> },
    { key: "details", label: "Details", cell: (event) => <EventDetails event={event} brief /> },
    {
      key: "date",
      label: "Page's date",
      width: "12em",
      cell: ({ dismissed, dateBefore, dateAfter }) => <Time at={dismissed ? dateBefore : dateAfter} fallback="None" />,
    },
  ];
}

interface ChangeTableProps {
  siteId: number;
  user: ScreenState["user"];
  crawl: CrawlWithChanges | "recent";
  crawls: CrawlWithChanges[];
  query: Parameters<typeof listChanges>[1];
}

export function ChangeTable({ siteId, user, crawl, crawls, query }: ChangeTableProps): ReactNode {
  const crawlIds = crawl === "recent" ? recentCrawlIds(siteId) : [crawl.id];
  const counts = countChanges(crawlIds);
  const latest = lastFinishedCrawl(siteId);
  const clock = new Intl.DateTimeFormat("en-GB", { timeZone: user.timeZone, dateStyle: "medium", timeStyle: "medium" });
  const options = crawls.map(({ id, kind, startedAt }) => ({
    value: String(id),
    label: `${CRAWL_NAMES[kind]}, ${clock.format(startedAt)}`,
  }));
  return (
    <>
      <p>
        {crawl === "recent" ? (
          `Found in the last ${RECENT_DAYS} days.`
        ) : (
          <>
            Found by the {CRAWL_NAMES[crawl.kind].toLowerCase()} of <Time at={crawl.startedAt} />.
          </>
        )}{" "}
        {latest && latest.id > (crawls[0]?.id ?? 0) && (
          <>
            The latest crawl, of <Time at={latest.startedAt} />, found no changes.
          </>
        )}
      </p>
      <ListTable
        label="Changes"
        columns={changeColumns(siteId)}
        rows={listChanges(crawlIds, query)}
        total={counts[query.group ?? "all"]}
        rowId={({ id }) => id}
        statuses={[
          { value: "", label: "All", count: counts.all },
          { value: "new", label: "New", count: counts.new },
          { value: "changed", label: "Changed", count: counts.changed },
          { value: "removed", label: "Removed", count: counts.removed },
        ]}
        filters={[{ name: "crawl", label: "Crawl", all: "Latest with changes", options: [RECENT, ...options] }]}
        rowActions={(event) => (
          <>
            <Link href={sitePath(siteId, `/urls/${event.pageId}`)}>History</Link>
            {can(user, "urls.edit") && <DismissButton siteId={siteId} event={event} />}
          </>
        )}
        empty="No change of that kind was found."
      />
    </>
  );
}
