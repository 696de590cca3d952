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
import { listSites, SITE_SORTS, SITE_STATUSES } from "@/lib/status/site-list";
import { definePage, sorting } from "@/lib/web/page";
import { actOnSites, chooseForDefaults, tagSites } from "./actions";

const HELP = (
  <>
    <p>
      <strong>Live</strong> says whether the last check found the sitemap where search engines look for it.{" "}
      <strong>URLs</strong> counts those in the sitemap. <strong>Indexed</strong> is the share of the URLs inspected
      through Search Console. <strong>Last submitted</strong> is when an engine last accepted a submission. Screen
      Options has more columns.
    </p>
    <p>
      Submit All Sites tells each site’s search engines what they have not yet heard. A paused site keeps its published
      files, but is not crawled, published or submitted by itself.
    </p>
  </>
);

const TAGS = { name: "tags", label: "Tags, with commas between" };
const BULK = { crawl: "Crawl", publish: "Publish", submit: "Submit", pause: "Pause", resume: "Resume" };

export default definePage({
  permission: "signed-in",
  rowsPerPage: 50,
  search: z.object({ status: z.enum(SITE_STATUSES).optional(), tag: z.string().optional(), ...sorting(SITE_SORTS) }),
  async render({ user, search, list }) {
    const { rows, counts, tags } = await listSites(user, { ...search, s: list.s });
    const shown = rows.slice(list.skip, list.skip + list.take);
    const [mayAdd, mayEdit] = [can(user, "sites.add"), can(user, "site.settings")];
    const add = mayAdd && ({ label: "Add Sites", href: "/sites/new" } as const);
    if (counts.all === 0 && !list.s && !search.tag) {
      return (
        <Screen title="Sites" help={HELP} add={add}>
          <EmptyState title="No sites yet">
            <p>
              {mayAdd ? "Add your own, or see how it works on the sample." : "Ask an administrator to give you one."}
            </p>
            {mayAdd && (
              <Toolbar>
                <Link look="primary" href="/sites/new">
                  Add Sites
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
    const actions = [
      ...Object.entries(BULK).map(([command, label]) => ({ label, action: actOnSites, values: { command } })),
      { label: "Add tags", action: tagSites, values: { how: "add" }, field: TAGS },
      { label: "Remove tags", action: tagSites, values: { how: "remove" }, field: TAGS },
      ...(mayAdd ? [{ label: "Apply Site Defaults…", action: chooseForDefaults }] : []),
    ];
    const statuses = [
      { value: "", label: "All", count: counts.all },
      { value: "incidents", label: "With incidents", count: counts.incidents },
      { value: "live", label: "Live", count: counts.live },
      { value: "not-live", label: "Not live", count: counts["not-live"] },
      { value: "unpublished", label: "Not published", count: counts.unpublished },
      { value: "ready", label: "Ready to publish", count: counts.ready },
      { value: "unchecked", label: "Not checked", count: counts.unchecked },
      { value: "paused", label: "Paused", count: counts.paused },
    ].filter(({ value, count }) => count > 0 || value === (search.status ?? "") || value === "");
    const tagFilter = {
      name: "tag",
      label: "Tag",
      all: "All tags",
      options: tags.map((value) => ({ value, label: value })),
    };
    const filter = { s: list.s, status: search.status, tag: search.tag };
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
          dense
          statuses={statuses}
          countedWithin={["s", "tag"]}
          filters={tags.length > 0 || search.tag ? [tagFilter] : []}
          bulk={mayEdit && { values: { filter }, allMatching: true, actions }}
          empty="No site is in this state."
        />
        {shown.some(({ doing }) => doing) && <AutoRefresh every={3000} />}
      </Screen>
    );
  },
});
