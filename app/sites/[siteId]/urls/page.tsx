import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { SampleDataNotice } from "@/components/coverage/basis";
import { WaitingNotice } from "@/components/sites/waiting-notice";
import { urlColumns } from "@/components/urls/columns";
import { FolderTree } from "@/components/urls/folder-tree";
import { UrlTable } from "@/components/urls/url-table";
import styles from "@/components/urls/urls.module.css";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { STILL_IN_SEARCH } from "@/lib/pages/edit-result";
import { isCurating } from "@/lib/pages/jobs";
import { listQuery, urlFilter } from "@/lib/pages/list/filter";
import { stepWork } from "@/lib/status/work";
import { definePage } from "@/lib/web/page";

const help = (
  <>
    <p>
      Every URL that Mapwright knows on this site. Open one to see why it is in the sitemap or not. What you choose here
      survives every crawl, and reaches the sitemaps when they are next published.
    </p>
    <p>
      An <strong>excluded</strong> URL is kept out here, by an editor, a rule or Clean-up. A{" "}
      <strong>non-indexable</strong> one is kept out by the site, as with noindex, robots.txt, a canonical or a
      redirect. Export CSV takes the URLs that match your search and filters.
    </p>
    <p>
      You can include a page that a rule excludes, a duplicate or a soft 404, but not one that the site itself forbids.{" "}
      {STILL_IN_SEARCH}
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  search: listQuery,
  render({ site, user, search, list }) {
    const actions = (
      <>
        <Link look="button" href={sitePath(site.id, "/check")}>
          Check a URL
        </Link>
        {can(user, "urls.edit") && (
          <Link look="button" href={sitePath(site.id, "/import")}>
            Import
          </Link>
        )}
        <a data-look="button" href={sitePath(site.id, "/urls/export", urlFilter.parse(search))} download>
          Export CSV
        </a>
      </>
    );
    const table = <UrlTable site={site} user={user} query={{ ...search, page: list.page }} perPage={list.take} />;
    const check = stepWork(site.id, "quickCheck");
    return (
      <Screen title="All URLs" help={help} columns={urlColumns(site, search)} actions={actions}>
        {(isCurating(site.id) || check.state !== "idle") && <AutoRefresh />}
        <WaitingNotice work={check} />
        <SampleDataNotice site={site} />
        <div className={styles.layout}>
          <FolderTree site={site} user={user} open={search.folder} />
          <div>
            {/* Other counts are kept ready or cut short; this one reads every URL that matches. */}
            {search.thorough ? <Deferred>{table}</Deferred> : table}
          </div>
        </div>
      </Screen>
    );
  },
});
