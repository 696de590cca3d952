import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { CAUSES, incidentTitle } from "@/lib/listing/incident-causes";
import { INCIDENT_STATES, type IncidentState, listIncidents, type ShownIncident } from "@/lib/store/monitor/incidents";
import type { Tone } from "@/lib/web/action";
import { currentScreen } from "@/lib/web/screen";
import { checkAgain, markIncidentIntended } from "./actions";

export const INCIDENTS_HELP =
  "An incident is harm on the site itself: pages in the sitemap that became noindex, blocked, redirected, missing or failing, or a certificate about to expire. Mapwright looks after every crawl, and checks the key pages and robots.txt every hour. An incident ends when each of its pages is seen to be repaired. If the change was meant, choose “This is intended”.";

const STATES: Record<IncidentState, { label: string; tone?: Tone }> = {
  open: { label: "Open", tone: "error" },
  ended: { label: "Ended", tone: "success" },
  intended: { label: "Intended" },
};

export function IncidentBadge({ state }: { state: IncidentState }): ReactNode {
  return <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>;
}

export function IncidentButtons({ incident, look }: { incident: ShownIncident; look?: "link" }): ReactNode {
  const { user } = currentScreen();
  const values = { siteId: incident.siteId, incidentId: incident.id };
  if (incident.state !== "open" || !can(user, "urls.edit")) return null;
  return (
    <>
      <ActionButton look={look ?? "primary"} action={checkAgain} values={values}>
        Check Again
      </ActionButton>
      <ActionButton look={look} action={markIncidentIntended} values={{ ...values, total: incident.total }}>
        This is intended
      </ActionButton>
    </>
  );
}

export const INCIDENT_COLUMNS: Column<ShownIncident>[] = [
  {
    key: "incident",
    label: "Incident",
    cell: (row) => (
      <Link href={sitePath(row.siteId, `/incidents/${row.id}`)}>
        <strong>{incidentTitle(row)}</strong>
      </Link>
    ),
  },
  { key: "site", label: "Site", cell: ({ siteId, siteName }) => <Link href={sitePath(siteId)}>{siteName}</Link> },
  { key: "cause", label: "Cause", cell: ({ cause }) => CAUSES[cause].label },
  {
    key: "affected",
    label: "Still affected",
    numeric: true,
    cell: ({ total, affected }) => (total === 0 ? "—" : formatCount(affected)),
  },
  { key: "state", label: "State", cell: ({ state }) => <IncidentBadge state={state} /> },
  { key: "since", label: "Since", cell: ({ since }) => <Time at={since} /> },
  { key: "ended", label: "Ended", cell: ({ endedAt }) => <Time at={endedAt} /> },
];

export const SITE_INCIDENT_COLUMNS = INCIDENT_COLUMNS.filter(({ key }) => key !== "site");

export function IncidentTable({ siteIds, state }: { siteIds: number[]; state?: IncidentState }): ReactNode {
  const { site, list } = currentScreen();
  const { rows, total, counts } = listIncidents(siteIds, { state, ...list });
  const statuses = INCIDENT_STATES.map((value) => ({ value, label: STATES[value].label, count: counts[value] }));
  return (
    <ListTable
      label="Incidents"
      columns={site ? SITE_INCIDENT_COLUMNS : INCIDENT_COLUMNS}
      rows={rows}
      total={total}
      rowId={({ id }) => id}
      statuses={[{ value: "", label: "All", count: counts.all }, ...statuses]}
      rowActions={(incident) => <IncidentButtons incident={incident} look="link" />}
      empty={
        counts.all === 0 ? "No incident has been found. Each crawl looks for them." : "No incident is in this state."
      }
    />
  );
}
