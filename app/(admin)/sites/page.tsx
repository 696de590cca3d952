import * as z from "zod";
import { ActionButton } from "@/components/admin/action-button";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { ListTable } from "@/components/admin/list-table";
import { EmptyState, Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { SampleButton } from "@/components/sites/sample-button";
import { siteColumns } from "@/components/sites/site-columns";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { listSites, SITE_SORTS, SITE_STATUSES } from "@/lib/status/site-list";
import { definePage, sorting } from "@/lib/web/page";
import { actOnSites } from "./actions";

const HELP =
  "Every site that you may open. “Submit All Sites” tells each site's search engines what they have not yet heard. A paused site keeps its published files, but is not crawled, published or submitted by itself.";

const BULK = { crawl: "Crawl", publish: "Publish", submit: "Submit", pause: "Pause", resume: "Resume" };

export default definePage({
  permission: "signed-in",
  search: z.object({ status: z.enum(SITE_STATUSES).optional(), ...sorting(SITE_SORTS) }),
  async render({ user, search, list }) {
    const { rows, counts } = await listSites(user, { ...search, s: list.s });
    const shown = rows.slice(list.skip, list.skip + list.take);
    const [mayAdd, mayEdit] = [can(user, "sites.add"), can(user, "site.settings")];
    const add = mayAdd && ({ label: "Add Site", href: "/sites/new" } as const);
    if (counts.all === 0 && !list.s) {
      return (
        <Screen title="Sites" help={HELP} add={add}>
          <EmptyState title="No sites yet">
            <p>
              {mayAdd ? "Add your own, or see how it works on the sample." : "Ask an administrator to give you one."}
            </p>
            {mayAdd && (
              <Toolbar>
                <Link look="primary" href="/sites/new">
                  Add Site
                </Link>
                <SampleButton />
              </Toolbar>
            )}
          </EmptyState>
        </Screen>
      );
    }
    const submitAll = mayEdit && (
      <ActionButton action={actOnSites} values={{ command: "submit", all: true }}>
        Submit All Sites
      </ActionButton>
    );
    const actions = Object.entries(BULK).map(([command, label]) => ({
      label,
      action: actOnSites,
      values: { command },
    }));
    return (
      <Screen title="Sites" help={HELP} add={add} actions={submitAll} columns={siteColumns}>
        <ListTable
          label="Sites"
          columns={siteColumns}
          rows={shown}
          total={rows.length}
          rowId={({ site }) => site.id}
          rowLabel={({ site }) => site.name}
          searchable
          statuses={[
            { value: "", label: "All", count: counts.all },
            { value: "attention", label: "Needs attention", count: counts.attention },
            { value: "unpublished", label: "Not published", count: counts.unpublished },
            { value: "paused", label: "Paused", count: counts.paused },
          ]}
          bulk={mayEdit && { values: { filter: { s: list.s, status: search.status } }, allMatching: true, actions }}
          rowActions={({ site }) => (
            <>
              <Link href={sitePath(site.id, "/urls")}>URLs</Link>
              {mayEdit && <Link href={sitePath(site.id, "/settings")}>Edit</Link>}
              {mayEdit &&
                (["crawl", site.paused ? "resume" : "pause"] as const).map((command) => (
                  <ActionButton key={command} action={actOnSites} values={{ command, ids: [site.id] }}>
                    {BULK[command]}
                  </ActionButton>
                ))}
              {can(user, "site.delete") && (
                <Link data-danger href={sitePath(site.id, "/settings/delete")}>
                  Delete
                </Link>
              )}
            </>
          )}
          empty="No site is in this state."
        />
        {shown.some(({ doing }) => doing) && <AutoRefresh every={3000} />}
      </Screen>
    );
  },
});
