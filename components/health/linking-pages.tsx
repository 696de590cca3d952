import type { ReactNode } from "react";
import { type Column, ListTable } from "@/components/admin/list-table";
import { PageCell } from "@/components/files/page-cell";
import { type LinkingPage, linkingPages } from "@/lib/health/findings";
import { VERDICTS } from "@/lib/listing/reasons";
import { displayPath } from "@/lib/urls/identity";
import type { ListWindow } from "@/lib/web/screen";
import styles from "./health.module.css";

export function LinkingPages({
  siteId,
  pageId,
  list,
}: {
  siteId: number;
  pageId: number;
  list: ListWindow;
}): ReactNode {
  const { path, rows, total } = linkingPages(siteId, pageId, list);
  const columns: Column<LinkingPage>[] = [
    { key: "holder", label: "Page", cell: (row) => <PageCell siteId={siteId} page={{ ...row, pageId: row.id }} /> },
    { key: "via", label: "Its link names", cell: ({ via }) => displayPath(via ?? path) },
    { key: "status", label: "Status", cell: ({ verdict }) => VERDICTS[verdict].label },
  ];
  return (
    <>
      <h2 className={styles.address}>Pages that link to {displayPath(path)}</h2>
      <ListTable
        label="Pages"
        columns={columns}
        rows={rows}
        total={total}
        rowId={({ id }) => id}
        empty="No page links there any more."
      />
    </>
  );
}
