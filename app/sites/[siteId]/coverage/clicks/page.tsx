import { Link } from "@/components/admin/link";
import { ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { ClicksPeriod, SampleDataNotice } from "@/components/coverage/basis";
import { clickColumns } from "@/components/coverage/clicks";
import { sitePath } from "@/lib/base/paths";
import { clickedUrlsOutsideSitemap, clickTotals } from "@/lib/store/coverage/clicks";
import { definePage } from "@/lib/web/page";

const HELP =
  "Google sends visitors to these URLs, yet they are not in the sitemap. Open one to see why. A missing page should redirect to its successor, and a page that no crawl has found needs a link.";

export default definePage({
  permission: "site.view",
  render({ site, list }) {
    const columns = clickColumns(site.id);
    return (
      <Screen title="Clicks Outside the Sitemap" help={HELP} columns={columns}>
        <SampleDataNotice site={site} />
        <p>
          <ClicksPeriod siteId={site.id} /> <Link href={sitePath(site.id, "/coverage")}>Back to Coverage</Link>
        </p>
        <ListTable
          label="URLs with clicks"
          columns={columns}
          rows={clickedUrlsOutsideSitemap(site.id, list)}
          total={clickTotals(site.id, "outside").urls}
          rowId={({ path }) => path}
          empty="No URL outside the sitemap is known to get clicks."
        />
      </Screen>
    );
  },
});
