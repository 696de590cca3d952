import * as z from "zod";
import { Link } from "@/components/admin/link";
import { EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { ChangeTable, changeColumns } from "@/components/dates/change-table";
import { sitePath } from "@/lib/base/paths";
import { lastFinishedCrawl } from "@/lib/store/crawl/crawls";
import { crawlsWithChanges } from "@/lib/store/pages/crawl-changes";
import { definePage } from "@/lib/web/page";

const HELP =
  "The pages that a crawl found new, changed or gone. A page's date moves only when its title or main content changes. If a change is not a real one, say so: the date goes back, and that part of the page no longer counts.";

export default definePage({
  permission: "site.view",
  search: z.object({ crawl: z.string().optional(), status: z.enum(["new", "changed", "removed"]).optional() }),
  render({ site, user, search, list }) {
    const crawls = crawlsWithChanges(site.id);
    const crawl =
      search.crawl === "recent" && crawls.length > 0
        ? "recent"
        : (crawls.find(({ id }) => String(id) === search.crawl) ?? crawls[0]);
    return (
      <Screen title="Changes" help={HELP} columns={crawl && changeColumns(site.id)}>
        {crawl ? (
          <ChangeTable
            siteId={site.id}
            user={user}
            crawl={crawl}
            crawls={crawls}
            query={{ ...list, group: search.status }}
          />
        ) : (
          <EmptyState title="No changes yet">
            <p>
              {lastFinishedCrawl(site.id)
                ? "No page has been added, changed or removed since the first crawl."
                : "The first crawl records every page, and later ones show here what is different."}{" "}
              <Link href={sitePath(site.id)}>Crawl the site from its overview</Link>.
            </p>
          </EmptyState>
        )}
      </Screen>
    );
  },
});
