import { notFound } from "next/navigation";
import * as z from "zod";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { IncidentPages, IncidentSummary } from "@/components/monitor/incident-detail";
import { INCIDENTS_HELP } from "@/components/monitor/incident-table";
import { CheckProgress } from "@/components/urls/check-progress";
import { sitePath } from "@/lib/base/paths";
import { incidentTitle } from "@/lib/listing/incident-causes";
import { siteWork } from "@/lib/status/work";
import { findIncident } from "@/lib/store/monitor/incidents";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.view",
  params: z.object({ incidentId: z.int() }),
  search: z.object({ status: z.enum(["affected", "repaired"]).optional() }),
  render({ site, params, search }) {
    const incident = findIncident(site.id, params.incidentId) ?? notFound();
    const back = (
      <Link look="button" href={sitePath(site.id, "/incidents")}>
        All Incidents
      </Link>
    );
    return (
      <Screen title={incidentTitle(incident)} help={INCIDENTS_HELP} actions={back}>
        {incident.state === "open" && <CheckProgress siteId={site.id} />}
        <IncidentSummary incident={incident} />
        <IncidentPages incident={incident} repaired={search.status && search.status === "repaired"} />
        {incident.state === "open" && <AutoRefresh every={siteWork(site.id).busy ? 1000 : 30_000} />}
      </Screen>
    );
  },
});
