import * as z from "zod";
import { Entry, siteOf, whoDid } from "@/components/activity/entry";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { Time } from "@/components/admin/time";
import { peopleInLog } from "@/lib/activity/people";
import { activityScope, type User, visibleSites } from "@/lib/auth/access";
import { sitePath } from "@/lib/base/paths";
import { type ActivityRow, listActivity } from "@/lib/store/activity";
import { definePage, sorting } from "@/lib/web/page";

const HELP = `Who did what on the sites that you can open, for the last 180 days. Where a change can be reversed, and
your role could have made it, it has an Undo link. Undoing is logged too. A deleted site's entries stay: search for
its name.`;

const columnsFor = (user: User): Column<ActivityRow>[] => [
  { key: "summary", label: "What", cell: (row) => <Entry activity={row} user={user} /> },
  { key: "actor", label: "Who", width: "16%", cell: whoDid },
  {
    key: "site",
    label: "Site",
    width: "20%",
    cell: (row) => (row.siteId ? <Link href={sitePath(row.siteId)}>{row.siteName}</Link> : siteOf(row)),
  },
  { key: "at", label: "When", width: "16%", sort: "desc", cell: (row) => <Time at={row.at} /> },
];

export default definePage({
  permission: "signed-in",
  search: z.object({ site: z.int().optional(), actor: z.string().optional(), ...sorting(["at"], "desc") }),
  async render({ user, search, list }) {
    const scope = activityScope(user);
    const query = { ...search, ...list };
    const columns = columnsFor(user);
    const sites = (await visibleSites(user)).map(({ id, name }) => ({ value: id, label: name }));
    const actors = await peopleInLog(scope);
    return (
      <Screen title="Activity" help={HELP} columns={columns}>
        <ListTable
          label="Activity"
          columns={columns}
          {...(await listActivity(scope, query))}
          rowId={(row) => row.id}
          searchable
          filters={[
            { name: "site", label: "Site", all: "All sites", options: sites },
            { name: "actor", label: "Who", all: "Everybody", options: actors },
          ]}
          empty="Nothing has happened yet. Crawls, choices and publications will be logged here."
        />
      </Screen>
    );
  },
});
