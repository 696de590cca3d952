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
import { versionName } from "./version-labels";

const LABELS: Record<ChangeGroup, string> = { added: "Added", removed: "Removed", redated: "lastmod updated" };

const EMPTY: Record<ChangeGroup, string> = {
  added: "No URL was added.",
  removed: "No URL was removed.",
  redated: "No lastmod was updated.",
};

const date = (key: "date" | "dateBefore", label: string): Column<EntryChange> => ({
  key,
  label,
  cell: (change) => <Time at={change[key]} fallback="None" />,
});

function columnsOf(group: ChangeGroup, before: string, after: string): Column<EntryChange>[] {
  if (group === "removed") return [{ key: "reason", label: "Reason", cell: (change) => removalLabel(change.reason) }];
  if (group === "added") return [date("date", "lastmod")];
  return [date("dateBefore", `Before (${before})`), date("date", `After (${after})`)];
}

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
          label={`URLs: ${LABELS[group]}`}
          columns={[
            {
              key: "page",
              label: "Page",
              width: "50%",
              cell: (change) => <PageCell siteId={to.siteId} page={change} />,
            },
            ...columnsOf(group, `version ${from}`, versionName(to).toLowerCase()),
          ]}
          rows={listChanges(from, to, { group, reason, ...screen.list })}
          total={group === "removed" && reason ? (difference.removed[reason] ?? 0) : counts[group]}
          rowId={(change) => change.pageId}
          filters={group === "removed" ? [{ name: "reason", label: "Reason", all: "All reasons", options }] : []}
          empty={EMPTY[group]}
        />
      )}
    </>
  );
}
