import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Notice } from "@/components/admin/notice";
import { Columns } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { HeldNotice } from "@/components/files/held-notice";
import { CrawlNotes } from "@/components/sites/crawl-notes";
import { CrawlPanel } from "@/components/sites/crawl-panel";
import { ProgressSteps } from "@/components/sites/progress-steps";
import { SiteNotices } from "@/components/sites/site-notices";
import { AboutPanel, UrlsPanel } from "@/components/sites/site-panels";
import { PluginOffer } from "@/components/wordpress/plugin-panel";
import { can } from "@/lib/auth/permissions";
import { isUnfinished } from "@/lib/crawl/crawls";
import { siteProgress } from "@/lib/status/progress";
import { siteWork } from "@/lib/status/work";
import { latestCrawl } from "@/lib/store/crawl/crawls";
import { isSiteGone } from "@/lib/store/site-deletion";
import { definePage } from "@/lib/web/page";

const HELP =
  "A site goes round one loop: Mapwright crawls it, publishes its sitemaps and feeds, checks that they are live on the site, and tells the search engines. The line under the steps always says what to do next. Stopping a crawl keeps what it has found, and drops no page that it did not get to.";

export default definePage({
  permission: "site.view",
  async render({ user, site }) {
    if (isSiteGone(site.id)) {
      return (
        <Screen title={site.name} help={HELP}>
          <Notice>
            <p>This site is being deleted. A large one takes a few minutes.</p>
          </Notice>
        </Screen>
      );
    }
    const work = siteWork(site.id);
    const crawl = latestCrawl(site.id);
    const mayEdit = can(user, "site.settings");
    const lively = work.busy || crawl?.state === "running";
    return (
      <Screen title={site.name} help={HELP}>
        <HeldNotice siteId={site.id} />
        <SiteNotices site={site} user={user} />
        <PluginOffer site={site} user={user} />
        <ProgressSteps siteId={site.id} {...(await siteProgress(site, work))} mayAct={mayEdit} />
        <Columns>
          <div>
            <CrawlPanel siteId={site.id} crawl={crawl} work={work.crawl} mayCrawl={can(user, "site.crawl")} />
            <CrawlNotes site={site} notes={crawl?.notes ?? []} mayFix={mayEdit} />
            <AboutPanel site={site} />
          </div>
          <UrlsPanel siteId={site.id} />
        </Columns>
        <AutoRefresh every={lively ? 700 : isUnfinished(crawl) ? 5000 : 30_000} />
      </Screen>
    );
  },
});
