import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { Time } from "@/components/admin/time";
import { ROBOTS_HELP } from "@/components/monitor/robots-version";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { listRobotsVersions, type RobotsVersionSummary } from "@/lib/store/monitor/robots-versions";
import { definePage } from "@/lib/web/page";

const COLUMNS: Column<RobotsVersionSummary>[] = [
  {
    key: "version",
    label: "Version",
    cell: ({ siteId, id, number }) => (
      <Link href={sitePath(siteId, `/robots/${id}`)}>
        <strong>Version {number}</strong>
      </Link>
    ),
  },
  { key: "first", label: "First seen", cell: ({ seenAt }) => <Time at={seenAt} /> },
  { key: "last", label: "Last seen", cell: ({ lastSeenAt }) => <Time at={lastSeenAt} /> },
  { key: "blocked", label: "Newly blocked URLs", numeric: true, cell: ({ blocked }) => formatCount(blocked) },
];

export default definePage({
  permission: "site.view",
  render: ({ site, list }) => (
    <Screen title="robots.txt History" help={ROBOTS_HELP} columns={COLUMNS}>
      <ListTable
        label="Versions"
        columns={COLUMNS}
        {...listRobotsVersions(site.id, list)}
        rowId={({ id }) => id}
        empty="The site's first crawl will read its robots.txt."
      />
    </Screen>
  ),
});
