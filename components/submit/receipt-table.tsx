import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import { latestReceipts, type ReceiptRow } from "@/lib/store/submit/receipts";
import { RESULTS } from "@/lib/submit/adapters/answers";
import { describeSent } from "@/lib/submit/receipts/subjects";
import type { Href } from "@/lib/web/href";
import styles from "./submit.module.css";

const LATEST = 10;

export function receiptHref({ siteId, id }: ReceiptRow): Href {
  return sitePath(siteId, `/submissions/${id}`);
}

export function ResultBadge({ receipt: { result, status } }: { receipt: ReceiptRow }): ReactNode {
  return (
    <>
      <Badge tone={RESULTS[result].tone}>{RESULTS[result].label}</Badge>{" "}
      <small>{status === null ? "No answer" : `HTTP\u00a0${status}`}</small>
    </>
  );
}

export const RECEIPT_COLUMNS: Column<ReceiptRow>[] = [
  {
    key: "sent",
    label: "Sent",
    width: "22%",
    cell: (receipt) => (
      <Link href={receiptHref(receipt)}>
        <strong>{describeSent(receipt)}</strong>
      </Link>
    ),
  },
  { key: "engine", label: "Engine", width: "16%", cell: ({ engineName }) => engineName },
  { key: "result", label: "Result", width: "16%", cell: (receipt) => <ResultBadge receipt={receipt} /> },
  {
    key: "meaning",
    label: "What it means",
    cell: ({ meaning, remedy }) => (
      <>
        {meaning}
        {remedy && <p className={styles.note}>{remedy}</p>}
      </>
    ),
  },
  { key: "at", label: "When", width: "15%", sort: "desc", cell: ({ at }) => <Time at={at} /> },
];

export async function LatestReceipts({ siteId }: { siteId: number }): Promise<ReactNode> {
  const rows = await latestReceipts([siteId], LATEST);
  if (rows.length === 0) return null;
  const columns = RECEIPT_COLUMNS.map((column) => ({ ...column, sort: undefined }));
  return (
    <>
      <h2>Latest receipts</h2>
      <ListTable label="Latest receipts" columns={columns} rows={rows} rowId={({ id }) => id} empty="" />
      <p>
        <Link href={sitePath(siteId, "/submissions")}>All receipts</Link>
      </p>
    </>
  );
}
