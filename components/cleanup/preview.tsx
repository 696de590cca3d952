import type { ReactNode } from "react";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { Badge } from "@/components/admin/panel";
import { formatCount, plural } from "@/lib/base/words";
import type { CleanupPreview, PreviewGroup } from "@/lib/pages/cleanup/preview";
import { sentences } from "@/lib/pages/edit-result";
import { Examples, GroupTitle } from "./group-cells";

const EFFECTS = {
  leaves: <Badge tone="warning">Leaves the sitemap</Badge>,
  enters: <Badge tone="success">Enters the sitemap</Badge>,
  fetched: <Badge tone="info">Is fetched</Badge>,
};

/** The outcome in a sentence. Its children are the buttons that go on. */
export function PreviewSummary({ preview, children }: { preview: CleanupPreview; children?: ReactNode }): ReactNode {
  const { leaves, enters, fetched, listed } = preview;
  const outcome = sentences(
    leaves > 0 && `${formatCount(leaves)} of the ${plural(listed, "URL")} in the sitemap would leave it.`,
    enters > 0 && `${plural(enters, "URL")} would enter the sitemap.`,
    fetched > 0 && `${plural(fetched, "URL")} would be fetched, and may then enter the sitemap.`,
  );
  return (
    <Notice tone={leaves > 0 && leaves * 3 >= listed ? "warning" : "info"}>
      <p>
        <strong>{outcome || "No URL would enter or leave the sitemap."}</strong>
      </p>
      {children}
    </Notice>
  );
}

/** `linked`: each group's own screen lists these same URLs. */
export function PreviewTable({
  siteId,
  preview,
  linked,
}: {
  siteId: number;
  preview: CleanupPreview;
  linked: boolean;
}): ReactNode {
  if (preview.groups.length === 0) return null;
  const columns: Column<PreviewGroup>[] = [
    {
      key: "group",
      label: "Group",
      width: "28%",
      cell: ({ key }) => <GroupTitle siteId={siteId} group={key} linked={linked} />,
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
      rowId={({ effect, key }) => effect + key}
      empty=""
    />
  );
}
