import type { ReactNode } from "react";
import { type Column, ListTable } from "@/components/admin/list-table";
import { PageCell } from "@/components/files/page-cell";
import { linkingPages } from "@/lib/health/findings";
import { VERDICTS } from "@/lib/listing/reasons";
import type { UrlRow } from "@/lib/store/pages/list/rows";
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
  const columns: Column<UrlRow>[] = [
    { key: "holder", label: "Page", cell: (row) => <PageCell siteId={siteId} page={{ ...row, pageId: row.id }} /> },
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
