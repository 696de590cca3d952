import * as z from "zod";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Tabs } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { MethodForm } from "@/components/delivery/method-form";
import { SiteSetup } from "@/components/delivery/site-setup";
import { Status } from "@/components/delivery/status";
import { WaitingNotice } from "@/components/sites/waiting-notice";
import { PluginOffer } from "@/components/wordpress/plugin-panel";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { deliverySetup } from "@/lib/deliver/setup";
import { readdressJob } from "@/lib/jobs/kinds";
import { activeJobs } from "@/lib/jobs/status";
import { siteWork } from "@/lib/status/work";
import { publicRoot } from "@/lib/urls/scope";
import { deliveryRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";

const HELP =
  "Search engines read a sitemap from the site, not from this dashboard. Choose how the files get there under Method, " +
  "and add what the site itself needs under On Your Site. After each delivery, and once a day, Mapwright fetches " +
  "every file from its public address and compares it with the published version.";

export default definePage({
  permission: "site.view",
  search: z.object({ tab: z.enum(["method", "site"]).optional() }),
  async render({ user, site, search }) {
    const mayEdit = can(user, "delivery.edit");
    const tab = search.tab === "method" && !mayEdit ? undefined : search.tab;
    const { deliver, publish } = siteWork(site.id);
    const busy =
      [deliver, publish].some(({ state }) => state === "queued" || state === "running") ||
      activeJobs(site.id).some(({ kind }) => kind === readdressJob.kind);
    const tabs = [
      { label: "Status", href: sitePath(site.id, "/delivery"), current: tab === undefined },
      ...(mayEdit
        ? [{ label: "Method", href: sitePath(site.id, "/delivery", { tab: "method" }), current: tab === "method" }]
        : []),
      { label: "On Your Site", href: sitePath(site.id, "/delivery", { tab: "site" }), current: tab === "site" },
    ];
    return (
      <Screen title="Delivery" help={HELP}>
        <Tabs label="Delivery" items={tabs} />
        {tab === undefined && <WaitingNotice work={deliver} />}
        {tab === undefined && <PluginOffer site={site} user={user} />}
        {tab === undefined && <Status site={site} user={user} busy={busy} retryAt={deliver.runAt} />}
        {tab === undefined && busy && <AutoRefresh />}
        {tab === "method" && (
          <MethodForm
            siteId={site.id}
            root={publicRoot(site.scope)}
            saved={deliverySetup(site)}
            revision={deliveryRevision(site)}
          />
        )}
        {tab === "site" && <SiteSetup site={site} user={user} />}
      </Screen>
    );
  },
});
