import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge, Facts, Panel, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import { CAUSES, incidentTitle } from "@/lib/listing/incident-causes";
import { type ListedIncidentPage, laterIncidents, listIncidentPages } from "@/lib/store/monitor/incident-pages";
import type { ShownIncident } from "@/lib/store/monitor/incidents";
import { displayPath } from "@/lib/urls/identity";
import { currentScreen } from "@/lib/web/screen";
import { IncidentBadge, IncidentButtons } from "./incident-table";
import { PageLink } from "./page-link";

export function IncidentSummary({ incident }: { incident: ShownIncident }): ReactNode {
  const { siteId, cause, state, since, endedAt, markedBy, detail } = incident;
  const later = state === "open" ? laterIncidents(incident) : [];
  return (
    <Panel title={CAUSES[cause].label} aside={<IncidentBadge state={state} />}>
      <Facts
        items={{
          Since: <Time at={since} />,
          Ended: state === "ended" && <Time at={endedAt} />,
          "Marked as intended": state === "intended" && (
            <>
              <Time at={endedAt} />, by {markedBy}
            </>
          ),
          Evidence: detail,
          "robots.txt": cause === "robots" && <Link href={sitePath(siteId, "/robots")}>See what changed</Link>,
          "Since then":
            later.length > 0 &&
            later.map((other) => (
              <div key={other.id}>
                <Link href={sitePath(siteId, `/incidents/${other.id}`)}>{incidentTitle(other)}</Link>
              </div>
            )),
          "What to do": state === "open" && CAUSES[cause].remedy,
        }}
      />
      {state === "open" && (
        <Toolbar>
          <IncidentButtons incident={incident} />
        </Toolbar>
      )}
    </Panel>
  );
}

function pageColumns(siteId: number): Column<ListedIncidentPage>[] {
  return [
    {
      key: "url",
      label: "URL",
      cell: (row) => (row.isKnown ? <PageLink siteId={siteId} {...row} /> : displayPath(row.path)),
    },
    { key: "before", label: "Before", cell: ({ before }) => before },
    { key: "after", label: "After", cell: ({ after }) => after },
    { key: "since", label: "Since", cell: ({ since }) => <Time at={since} /> },
    { key: "checked", label: "Last checked", cell: ({ observedAt }) => <Time at={observedAt} /> },
    {
      key: "state",
      label: "State",
      cell: ({ repaired }) => (
        <Badge tone={repaired ? "success" : undefined}>{repaired ? "Repaired" : "Affected"}</Badge>
      ),
    },
  ];
}

export function IncidentPages({ incident, repaired }: { incident: ShownIncident; repaired?: boolean }): ReactNode {
  const { id, siteId, total, affected } = incident;
  if (total === 0) return null;
  return (
    <ListTable
      label="Pages"
      columns={pageColumns(siteId)}
      {...listIncidentPages(id, { repaired, ...currentScreen().list })}
      rowId={({ pageId }) => pageId}
      statuses={[
        { value: "", label: "All", count: total },
        { value: "affected", label: "Affected", count: affected },
        { value: "repaired", label: "Repaired", count: total - affected },
      ]}
      empty={repaired ? "No page is repaired yet." : "Every page is repaired."}
    />
  );
}
