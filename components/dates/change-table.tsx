import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Time, TimeZone } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { shorten } from "@/lib/base/words";
import { type ChangeQuery, GROUP_LABELS, toChangeFilter } from "@/lib/pages/history/change-log";
import type { Site } from "@/lib/sites/site";
import { lastFinishedCrawl } from "@/lib/store/crawl/crawls";
import {
  CHANGE_GROUPS,
  type ChangeGroup,
  countChanges,
  type LoggedChange,
  listChanges,
} from "@/lib/store/pages/change-log";
import { displayPath } from "@/lib/urls/identity";
import type { ListWindow, ScreenState } from "@/lib/web/screen";
import { ChangeRange } from "./change-range";
import { DismissButton, EventBadge, EventDetails } from "./event";

export function changeColumns(site: Site): Column<LoggedChange>[] {
  return [
    {
      key: "url",
      label: "URL",
      width: "22%",
      cell: ({ pageId, path, title }) => (
        <>
          <Link
            href={pageId === null ? sitePath(site.id, "/check", { url: path }) : sitePath(site.id, `/urls/${pageId}`)}
          >
            <bdi>{shorten(displayPath(path), 120)}</bdi>
          </Link>
          <br />
          <small>
            <bdi>{shorten(title, 120)}</bdi>
          </small>
        </>
      ),
    },
    { key: "kind", label: "Change", width: "8em", cell: (event) => <EventBadge event={event} /> },
    { key: "details", label: "Details", cell: (event) => <EventDetails event={event} brief /> },
    { key: "at", label: "When", width: "12em", cell: ({ at }) => <Time at={at} /> },
    { key: "date", label: "Last modified", width: "12em", cell: ({ date }) => <Time at={date} fallback="None" /> },
  ];
}

interface ChangeTableProps {
  site: Site;
  user: ScreenState["user"];
  query: ChangeQuery;
  list: ListWindow;
}

/** Its times are in the site's zone, like the days that choose them. */
export function ChangeTable({ site, user, query, list }: ChangeTableProps): ReactNode {
  const filter = toChangeFilter(site, query);
  const counts = countChanges(filter);
  const total = counts[query.status ?? "all"];
  const latest = lastFinishedCrawl(site.id);
  const groups = Object.keys(CHANGE_GROUPS) as ChangeGroup[];
  return (
    <TimeZone name={site.settings.general.timeZone}>
      {latest && latest.added + latest.changed + latest.removed === 0 && (
        <p>
          The latest crawl, of <Time at={latest.startedAt} />, found no changes.
        </p>
      )}
      <ChangeRange site={site} query={query} />
      <ListTable
        label="Changes"
        columns={changeColumns(site)}
        rows={listChanges(filter, list)}
        total={total}
        rowId={({ id }) => id}
        statuses={[
          { value: "", label: "All", count: counts.all },
          ...groups.map((group) => ({ value: group, label: GROUP_LABELS[group], count: counts[group] })),
        ]}
        countedWithin={["from", "to", "crawl", "s"]}
        searchable
        toolbar={
          total > 0 && (
            <a data-look="button" href={sitePath(site.id, "/changes/export", query)} download>
              Export CSV
            </a>
          )
        }
        rowActions={({ pageId, eventId, ...event }) =>
          pageId !== null && (
            <>
              <Link href={sitePath(site.id, `/urls/${pageId}`)}>History</Link>
              {eventId !== null && can(user, "urls.edit") && (
                <DismissButton siteId={site.id} event={{ ...event, pageId, id: eventId }} />
              )}
            </>
          )
        }
        empty="No such change was found on these days."
      />
    </TimeZone>
  );
}
