import { Screen } from "@/components/admin/screen";
import { AuditNotice } from "@/components/health/audit-notice";
import { CheckList } from "@/components/health/check-list";
import { siteHealth } from "@/lib/health/health";
import { refreshHealth } from "@/lib/pipeline/audits";
import { definePage } from "@/lib/web/page";

const HELP = `Faults on the site that hinder search engines, from what the last crawl found. Open a check to see the URLs
and what to do. After mending the site, crawl it again. A URL that you exclude drops out of the checks without a crawl.`;

export default definePage({
  permission: "site.view",
  async render({ site, user }) {
    const audit = await refreshHealth(site);
    const health = siteHealth(site);
    return (
      <Screen title="Site Health" help={HELP}>
        <AuditNotice siteId={site.id} audit={audit} />
        {health && <CheckList siteId={site.id} user={user} health={health} />}
      </Screen>
    );
  },
});
