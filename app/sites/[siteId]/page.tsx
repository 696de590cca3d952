import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Notice } from "@/components/admin/notice";
import { Columns } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { HeldNotice } from "@/components/files/held-notice";
import { Answers } from "@/components/overview/answers";
import { Guide } from "@/components/setup/guide";
import { CrawlNotes } from "@/components/sites/crawl-notes";
import { CrawlPanel } from "@/components/sites/crawl-panel";
import { SiteNotices } from "@/components/sites/site-notices";
import { AboutPanel, UrlsPanel } from "@/components/sites/site-panels";
import { PluginOffer } from "@/components/wordpress/plugin-panel";
import { can } from "@/lib/auth/permissions";
import { isUnfinished } from "@/lib/crawl/crawls";
import { healthOfSites } from "@/lib/pipeline/audits";
import { siteOverview } from "@/lib/status/overview";
import { siteProgress } from "@/lib/status/progress";
import { currentSetupStep } from "@/lib/status/setup";
import { siteWork } from "@/lib/status/work";
import { latestCrawl } from "@/lib/store/crawl/crawls";
import { isSiteGone } from "@/lib/store/site-deletion";
import { definePage } from "@/lib/web/page";

const HELP =
  "Mapwright crawls the site, publishes its sitemaps and feeds, checks that they are live, and tells the search engines. “Yes” rests on a check, whose time stands beside it. An incident is something that broke; a recommendation is something that could be better. Stopping a crawl keeps what it has found, and drops no page that it did not get to.";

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
    // First, since it may queue an audit, which the screen then waits for.
    const [health] = await healthOfSites([site]);
    const work = siteWork(site.id);
    const crawl = latestCrawl(site.id);
    const mayEdit = can(user, "site.settings");
    const progress = await siteProgress(site, work);
    const step = mayEdit ? currentSetupStep(site, progress) : undefined;
    const lively = work.busy || crawl?.state === "running";
    return (
      <Screen title={site.name} help={HELP}>
        <HeldNotice siteId={site.id} />
        <SiteNotices site={site} user={user} />
        {step ? (
          <Guide site={site} progress={progress} step={step} />
        ) : (
          <Answers siteId={site.id} overview={siteOverview(site, progress, health?.summary)} />
        )}
        {!step && <PluginOffer site={site} user={user} />}
        <Columns>
          <div>
            <CrawlPanel siteId={site.id} crawl={crawl} work={work.crawl} mayCrawl={can(user, "site.crawl")} />
            <CrawlNotes site={site} notes={crawl?.notes ?? []} mayFix={mayEdit} />
            {!step && <AboutPanel site={site} />}
          </div>
          <UrlsPanel siteId={site.id} />
        </Columns>
        <AutoRefresh every={lively ? 700 : isUnfinished(crawl) ? 5000 : 30_000} />
      </Screen>
    );
  },
});
