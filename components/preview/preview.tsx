import type { ReactNode } from "react";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { Examples, GroupTitle } from "@/components/cleanup/group-cells";
import { formatCount } from "@/lib/base/words";
import type { Preview, PreviewGroup } from "@/lib/pages/verdicts/preview";
import { clicksWarning, describePreview, isDrastic } from "@/lib/pages/verdicts/preview-words";
import { EFFECTS, reasonLabel } from "./effects";

/** The outcome in a sentence. Its children are the buttons that go on. */
export function PreviewSummary({ preview, children }: { preview: Preview; children?: ReactNode }): ReactNode {
  const warning = clicksWarning(preview.clicked);
  return (
    <Notice tone={warning || isDrastic(preview) ? "warning" : "info"}>
      <p>
        <strong>{describePreview(preview)}</strong>
      </p>
      {warning && <p>{warning}</p>}
      {children}
    </Notice>
  );
}

/** `linked`: each Clean-up group's own screen lists these same URLs. */
export function PreviewTable({
  siteId,
  preview,
  linked = false,
}: {
  siteId: number;
  preview: Preview;
  linked?: boolean;
}): ReactNode {
  if (preview.groups.length === 0) return null;
  const columns: Column<PreviewGroup>[] = [
    {
      key: "group",
      label: "Group",
      width: "28%",
      cell: (group) =>
        group.key ? (
          <GroupTitle siteId={siteId} group={group.key} linked={linked} />
        ) : (
          <strong>{reasonLabel(group)}</strong>
        ),
    },
    { key: "examples", label: "Examples", cell: ({ examples }) => <Examples siteId={siteId} pages={examples} /> },
    { key: "urls", label: "URLs", numeric: true, width: "80px", cell: ({ urls }) => formatCount(urls) },
    { key: "effect", label: "Effect", width: "170px", cell: ({ effect }) => EFFECTS[effect] },
  ];
  return (
    <ListTable
      label="Changes"
      columns={columns}
      rows={preview.groups}
      rowId={({ effect, key, reason }) => effect + (key || reason)}
      empty=""
    />
  );
}
