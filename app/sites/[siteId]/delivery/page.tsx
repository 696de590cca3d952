import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Fold } from "@/components/admin/fold";
import { Screen } from "@/components/admin/screen";
import { Checks } from "@/components/delivery/checks";
import { MethodForm } from "@/components/delivery/method-form";
import { SiteSetup } from "@/components/delivery/site-setup";
import { Status } from "@/components/delivery/status";
import { WaitingNotice } from "@/components/sites/waiting-notice";
import { offersPlugin } from "@/components/wordpress/plugin-panel";
import { can } from "@/lib/auth/permissions";
import { deliverySetup } from "@/lib/deliver/setup";
import { deliveryState } from "@/lib/deliver/state";
import { readdressJob } from "@/lib/jobs/kinds";
import { activeJobs } from "@/lib/jobs/status";
import { siteWork } from "@/lib/status/work";
import { publicRoot } from "@/lib/urls/scope";
import { deliveryRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";

const HELP = (
  <>
    <p>
      Search engines read a sitemap from the site. An administrator chooses how it gets there under Method, and On Your
      Site has what the site itself needs. After each delivery, and once a day, Mapwright fetches every file from its
      public URL and compares it with the published version.
    </p>
    <p>
      A line in robots.txt is enough for engines to find the sitemaps on their own timetable, and for WebSub and pings.
      IndexNow, Search Console, Bing Webmaster and Yandex Webmaster need the files on the site's own host.
    </p>
    <p>
      A snippet makes the site fetch its sitemaps, feeds and IndexNow key from Mapwright, and show them as its own. Only
      those names are passed on, without cookies.
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  render({ user, site }) {
    const { deliver, publish } = siteWork(site.id);
    const busy =
      [deliver, publish].some(({ state }) => state === "queued" || state === "running") ||
      activeJobs(site.id).some(({ kind }) => kind === readdressJob.kind);
    const state = deliveryState(site);
    return (
      <Screen title="Delivery" help={HELP}>
        {busy && <AutoRefresh />}
        <WaitingNotice work={deliver} />
        <Status site={site} user={user} busy={busy} retryAt={deliver.runAt} />
        {can(user, "delivery.edit") && (
          <Fold name="method" title="Method" hint={state.label}>
            <MethodForm
              siteId={site.id}
              root={publicRoot(site.scope)}
              saved={deliverySetup(site)}
              revision={deliveryRevision(site)}
            />
          </Fold>
        )}
        {can(user, "site.publish") && (
          <Fold
            name="site"
            title="On Your Site"
            hint="The robots.txt line, snippets and the WordPress plugin"
            startOpen={offersPlugin(site)}
          >
            <SiteSetup site={site} user={user} />
          </Fold>
        )}
        {state.checkedAt !== null && <Checks state={state} />}
      </Screen>
    );
  },
});
