import type { ReactNode } from "react";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Tabs } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { formatCount } from "@/lib/base/words";
import type { Reason } from "@/lib/listing/reasons";
import { differenceBetween } from "@/lib/publish/versions/compare";
import { removedCount } from "@/lib/store/publish/difference";
import type { EntryChange } from "@/lib/store/publish/entry-changes";
import { CHANGE_GROUPS, type ChangeGroup, listChanges } from "@/lib/store/publish/entry-changes";
import type { Version } from "@/lib/store/publish/versions";
import { currentScreen, screenHref } from "@/lib/web/screen";
import { FileTable } from "./file-table";
import { removalLabel } from "./links";
import { PageCell } from "./page-cell";

const LABELS: Record<ChangeGroup, string> = { added: "Added", removed: "Removed", redated: "Re-dated" };

const date = (key: "date" | "dateBefore", label: string): Column<EntryChange> => ({
  key,
  label,
  cell: (change) => <Time at={change[key]} fallback="No date" />,
});

const COLUMNS: Record<ChangeGroup, Column<EntryChange>[]> = {
  added: [date("date", "Date")],
  removed: [{ key: "reason", label: "Reason", cell: (change) => removalLabel(change.reason) }],
  redated: [date("dateBefore", "Old date"), date("date", "New date")],
};

interface ComparisonProps {
  from: number;
  to: Version;
  status: ChangeGroup | "files" | undefined;
  reason: Reason | undefined;
}

export function Comparison({ from, to, status, reason }: ComparisonProps): ReactNode {
  const screen = currentScreen();
  const difference = differenceBetween(from, to);
  const counts = { ...difference, removed: removedCount(difference) };
  const group = status ?? CHANGE_GROUPS.find((one) => counts[one] > 0) ?? "files";
  const tabs = [...CHANGE_GROUPS, "files" as const].map((one) => ({
    label: one === "files" ? "Files" : `${LABELS[one]} (${formatCount(counts[one])})`,
    href: screenHref(screen, { status: one, reason: undefined }),
    current: one === group,
  }));
  const options = (Object.keys(difference.removed) as Reason[]).map((value) => ({ value, label: removalLabel(value) }));
  return (
    <>
      <Tabs label="Kinds of change" items={tabs} />
      {group === "files" ? (
        <FileTable version={to} from={from} preview={to.state === "draft"} />
      ) : (
        <ListTable
          label={`${LABELS[group]} URLs`}
          columns={[
            {
              key: "page",
              label: "Page",
              width: "50%",
              cell: (change) => <PageCell siteId={to.siteId} page={change} />,
            },
            ...COLUMNS[group],
          ]}
          rows={listChanges(from, to, { group, reason, ...screen.list })}
          total={group === "removed" && reason ? (difference.removed[reason] ?? 0) : counts[group]}
          rowId={(change) => change.pageId}
          filters={group === "removed" ? [{ name: "reason", label: "Reason", all: "All reasons", options }] : []}
          empty={`No URL is ${LABELS[group].toLowerCase()}.`}
        />
      )}
    </>
  );
}
