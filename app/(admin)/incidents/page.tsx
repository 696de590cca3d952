import * as z from "zod";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Screen } from "@/components/admin/screen";
import { INCIDENT_COLUMNS, INCIDENTS_HELP, IncidentTable } from "@/components/monitor/incident-table";
import { visibleSiteIds } from "@/lib/auth/access";
import { findSites } from "@/lib/sites/site";
import { INCIDENT_STATES } from "@/lib/store/monitor/incidents";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "signed-in",
  search: z.object({ status: z.enum(INCIDENT_STATES).optional() }),
  render: async ({ user, search }) => (
    <Screen title="Incidents" help={INCIDENTS_HELP} columns={INCIDENT_COLUMNS}>
      <IncidentTable sites={findSites(await visibleSiteIds(user))} state={search.status} />
      <AutoRefresh every={15_000} />
    </Screen>
  ),
});
