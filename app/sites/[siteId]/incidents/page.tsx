import * as z from "zod";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { INCIDENTS_HELP, IncidentTable, SITE_INCIDENT_COLUMNS } from "@/components/monitor/incident-table";
import { WatchSummary } from "@/components/monitor/watch-summary";
import { CheckProgress } from "@/components/urls/check-progress";
import { can } from "@/lib/auth/permissions";
import { settingsAt, sitePath } from "@/lib/base/paths";
import { siteWork } from "@/lib/status/work";
import { INCIDENT_STATES, openIncidents } from "@/lib/store/monitor/incidents";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.view",
  search: z.object({ status: z.enum(INCIDENT_STATES).optional() }),
  render({ user, site, search }) {
    const settings = can(user, "site.settings") && (
      <Link look="button" href={sitePath(site.id, settingsAt("monitoring"))}>
        Monitoring Settings
      </Link>
    );
    return (
      <Screen title="Incidents" help={INCIDENTS_HELP} columns={SITE_INCIDENT_COLUMNS} actions={settings}>
        {openIncidents(site.id).length > 0 && <CheckProgress siteId={site.id} />}
        <IncidentTable sites={[site]} state={search.status} />
        <WatchSummary site={site} />
        <AutoRefresh every={siteWork(site.id).busy ? 1000 : 30_000} />
      </Screen>
    );
  },
});
