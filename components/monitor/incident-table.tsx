import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { SUBJECTS } from "@/lib/base/subjects";
import { formatCount } from "@/lib/base/words";
import { CAUSES, incidentTitle } from "@/lib/listing/incident-causes";
import type { Site } from "@/lib/sites/site";
import { type Failure, type IncidentRow, listAllIncidents } from "@/lib/status/incidents";
import { INCIDENT_STATES, type IncidentState, type ShownIncident } from "@/lib/store/monitor/incidents";
import type { Tone } from "@/lib/web/action";
import { currentScreen } from "@/lib/web/screen";
import { checkAgain, markIncidentIntended } from "./actions";
import { IncidentText } from "./incident-lines";

export const INCIDENTS_HELP =
  "An incident is something that broke. On the site: pages in the sitemap became noindex, blocked, redirected, missing or failing, or the certificate is about to expire. In Mapwright's work: a crawl, publication, delivery or submission is failing. An incident ends when it is seen to be repaired. If a change on the site was meant, choose “This is intended”.";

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

const isFailure = (row: IncidentRow): row is Failure => "subject" in row;

export const INCIDENT_COLUMNS: Column<IncidentRow>[] = [
  {
    key: "incident",
    label: "Incident",
    cell: (row) =>
      isFailure(row) ? (
        <IncidentText incident={row} />
      ) : (
        <Link href={sitePath(row.siteId, `/incidents/${row.id}`)}>
          <strong>{incidentTitle(row)}</strong>
        </Link>
      ),
  },
  { key: "site", label: "Site", cell: ({ siteId, siteName }) => <Link href={sitePath(siteId)}>{siteName}</Link> },
  { key: "cause", label: "Cause", cell: (row) => (isFailure(row) ? SUBJECTS[row.subject] : CAUSES[row.cause]).label },
  {
    key: "affected",
    label: "URLs affected",
    numeric: true,
    cell: (row) => (isFailure(row) || row.total === 0 ? "—" : formatCount(row.affected)),
  },
  { key: "state", label: "State", cell: (row) => <IncidentBadge state={isFailure(row) ? "open" : row.state} /> },
  { key: "since", label: "Since", cell: ({ since }) => <Time at={since} /> },
  { key: "ended", label: "Ended", cell: (row) => <Time at={isFailure(row) ? null : row.endedAt} /> },
];

export const SITE_INCIDENT_COLUMNS = INCIDENT_COLUMNS.filter(({ key }) => key !== "site");

export function IncidentTable({ sites, state }: { sites: Site[]; state?: IncidentState }): ReactNode {
  const { site, list } = currentScreen();
  const { rows, total, counts } = listAllIncidents(sites, { state, ...list });
  const statuses = INCIDENT_STATES.map((value) => ({ value, label: STATES[value].label, count: counts[value] }));
  return (
    <ListTable
      label="Incidents"
      columns={site ? SITE_INCIDENT_COLUMNS : INCIDENT_COLUMNS}
      rows={rows}
      total={total}
      rowId={(row) => (isFailure(row) ? `${row.siteId} ${row.subject} ${row.item}` : row.id)}
      statuses={[{ value: "", label: "All", count: counts.all }, ...statuses]}
      rowActions={(row) => !isFailure(row) && <IncidentButtons incident={row} look="link" />}
      empty={
        counts.all === 0 ? "No incident has been found. Each crawl looks for them." : "No incident is in this state."
      }
    />
  );
}
