import { Deferred } from "@/components/admin/deferred";
import { Screen } from "@/components/admin/screen";
import { HealthReport } from "@/components/health/health-report";
import { IncidentNotices } from "@/components/monitor/incident-notices";
import { definePage } from "@/lib/web/page";

const HELP = `Faults on the site that hinder search engines, from what the last crawl found. Critical issues
keep pages from being found, so deal with them first; a recommendation is something that could be better. Open a check to see
the URLs and what to do. After mending the site, crawl it again.
A URL that you exclude drops out of the checks without a crawl.`;

export default definePage({
  permission: "site.view",
  render: ({ site, user }) => (
    <Screen title="Site Health" help={HELP}>
      <IncidentNotices site={site} />
      <Deferred>
        <HealthReport site={site} user={user} />
      </Deferred>
    </Screen>
  ),
});
