import { Link } from "@/components/admin/link";
import { EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { ChangeTable, changeColumns } from "@/components/dates/change-table";
import { sitePath } from "@/lib/base/paths";
import { changeQuery } from "@/lib/pages/history/change-log";
import { lastFinishedCrawl } from "@/lib/store/crawl/crawls";
import { listChanges } from "@/lib/store/pages/change-log";
import { definePage } from "@/lib/web/page";

const HELP =
  "The pages that crawls found new, changed or gone, and those that editors excluded or included, for 180 days. A page's date moves only when its title or main content changes. If a change is not a real one, say so: the date goes back, and that part of the page no longer counts.";

export default definePage({
  permission: "site.view",
  search: changeQuery,
  render({ site, user, search, list }) {
    const hasChanges = listChanges({ siteId: site.id }, { skip: 0, take: 1 }).length > 0;
    return (
      <Screen title="Changes" help={HELP} columns={hasChanges ? changeColumns(site) : undefined}>
        {hasChanges ? (
          <ChangeTable site={site} user={user} query={search} list={list} />
        ) : (
          <EmptyState title="No changes yet">
            <p>
              {lastFinishedCrawl(site.id)
                ? "No page has been added, changed or removed since the first crawl, or in the last 180 days."
                : "The first crawl records every page, and later ones show here what is different."}{" "}
              <Link href={sitePath(site.id)}>Crawl the site from its overview</Link>.
            </p>
          </EmptyState>
        )}
      </Screen>
    );
  },
});
