import { EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { ChangeTable, changeColumns } from "@/components/dates/change-table";
import { CrawlLink } from "@/components/urls/crawl-link";
import { changeQuery } from "@/lib/pages/history/change-log";
import { lastFinishedCrawl } from "@/lib/store/crawl/crawls";
import { listChanges } from "@/lib/store/pages/change-log";
import { definePage } from "@/lib/web/page";

const HELP =
  "The pages that crawls found new, changed or gone, and those that editors excluded or included, for 180 days. A page's lastmod is updated only when its title or main content changes. If a change is not a real one, say so: lastmod goes back, and that part of the page no longer counts.";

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
              <CrawlLink siteId={site.id} />.
            </p>
          </EmptyState>
        )}
      </Screen>
    );
  },
});
