import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import type { Column } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import type { ReceiptRow } from "@/lib/store/submit/receipts";
import { RESULTS } from "@/lib/submit/adapters/answers";
import { describeSent } from "@/lib/submit/receipts/subjects";
import type { Href } from "@/lib/web/href";
import styles from "./submit.module.css";

export function submissionHref({ siteId, id }: ReceiptRow): Href {
  return sitePath(siteId, `/submissions/${id}`);
}

export function ResultBadge({ submission: { result, status } }: { submission: ReceiptRow }): ReactNode {
  return (
    <>
      <Badge tone={RESULTS[result].tone}>{RESULTS[result].label}</Badge>{" "}
      <small>{status === null ? "No response" : `HTTP\u00a0${status}`}</small>
    </>
  );
}

export const SUBMISSION_COLUMNS: Column<ReceiptRow>[] = [
  {
    key: "sent",
    label: "Submitted",
    width: "22%",
    cell: (submission) => (
      <Link href={submissionHref(submission)}>
        <strong>{describeSent(submission)}</strong>
      </Link>
    ),
  },
  { key: "engine", label: "Engine", width: "16%", cell: ({ engineName }) => engineName },
  { key: "result", label: "Result", width: "16%", cell: (submission) => <ResultBadge submission={submission} /> },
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
