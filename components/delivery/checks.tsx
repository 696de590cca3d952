import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Fold } from "@/components/admin/fold";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { formatCount, plural } from "@/lib/base/words";
import type { DeliveryState } from "@/lib/deliver/state";
import type { Tone } from "@/lib/web/action";

const STATES = {
  live: ["Live", "success"],
  "not-yet": ["Not yet", "warning"],
  different: ["Different", "error"],
  missing: ["Missing", "error"],
  failed: ["Failed", "error"],
  unchecked: ["Not checked"],
  unpublished: ["Not published"],
  "not-on-site": ["Not on the site yet", "warning"],
  off: ["Off"],
  unavailable: ["Unavailable"],
  named: ["Names the sitemap", "success"],
  unnamed: ["No Sitemap line", "warning"],
  blocked: ["Blocks the sitemap", "error"],
  unreadable: ["Unreadable", "error"],
} satisfies Record<string, [label: string, tone?: Tone]>;

const MOST_ROWS = 30;

export function StateBadge({ state }: { state: keyof typeof STATES }): ReactNode {
  const [label, tone]: [string, Tone?] = STATES[state];
  return <Badge tone={tone}>{label}</Badge>;
}

interface Row {
  name: string;
  url?: string;
  state: keyof typeof STATES;
  detail: string;
}

const COLUMNS: Column<Row>[] = [
  {
    key: "name",
    label: "File",
    width: "30%",
    cell: ({ name, url }) => (url ? <ExternalLink href={url}>{name}</ExternalLink> : name),
  },
  { key: "state", label: "Status", width: "20%", cell: ({ state }) => <StateBadge state={state} /> },
  {
    key: "detail",
    label: "What was found",
    cell: ({ state, detail }) => detail || (state === "live" || state === "named" ? "As it should be." : "—"),
  },
];

/** What the last look at the live site found, file by file. */
export function Checks({ state }: { state: DeliveryState }): ReactNode {
  const { files, keyFile, robots, ownSitemap } = state;
  // The index comes first, then the files that failed the check, since a site may have hundreds.
  const index = files.slice(-1);
  const ordered = [...index, ...files.slice(0, -1)].sort(
    (a, b) => Number(a.state === "live") - Number(b.state === "live"),
  );
  const hidden = ordered.slice(MOST_ROWS);
  const hasKey = keyFile.state !== "off" && keyFile.state !== "unavailable";
  const rows: Row[] = [
    ...(ownSitemap
      ? [{ ...ownSitemap, name: "The site's own sitemap", state: ownSitemap.live ? "live" : "missing" } as const]
      : []),
    ...ordered.slice(0, MOST_ROWS),
    { ...keyFile, name: "IndexNow key", url: hasKey ? keyFile.url : undefined },
    ...(robots ? [{ ...robots, name: "robots.txt" }] : []),
  ];
  const live = files.filter((file) => file.state === "live").length;
  const hint = files.length > 0 && `${formatCount(live)} of ${plural(files.length, "file")} live`;
  return (
    <Fold name="check" title="Last check" hint={hint} startOpen={rows.some((row) => STATES[row.state][1] === "error")}>
      <ListTable label="Live files" columns={COLUMNS} rows={rows} rowId={({ name }) => name} empty="" />
      {hidden.length > 0 && (
        <p>
          And {plural(hidden.length, "more file")}, of which {hidden.filter((file) => file.state === "live").length}{" "}
          live.
        </p>
      )}
    </Fold>
  );
}
