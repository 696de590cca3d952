import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Facts, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import type { Exchange, Receipt } from "@/lib/store/submit/receipts";
import { describeSent } from "@/lib/submit/receipts/subjects";
import { displayPath } from "@/lib/urls/identity";
import type { ListWindow } from "@/lib/web/screen";
import { ResultBadge } from "./submission-columns";
import styles from "./submit.module.css";

const COLUMNS: Column<string>[] = [
  { key: "url", label: "URL", cell: (url) => <ExternalLink href={url}>{displayPath(url)}</ExternalLink> },
];

function ExchangeView({ exchange: { request, status, answer } }: { exchange: Exchange }): ReactNode {
  return (
    <>
      <strong>Request</strong>
      <pre className={styles.exchange}>{request}</pre>
      <strong>Response</strong>
      <pre className={styles.exchange}>
        {status === undefined ? "None came." : `HTTP ${status}\n\n${answer || "(empty)"}`}
      </pre>
    </>
  );
}

export function SubmissionDetail({ submission, list }: { submission: Receipt; list: ListWindow }): ReactNode {
  const { urls, exchanges } = submission;
  const numbered = exchanges.map((exchange, index) => ({ exchange, number: index + 1 }));
  return (
    <>
      <Panel title={describeSent(submission)}>
        <Facts
          items={{
            Engine: submission.engineName,
            When: <Time at={submission.at} />,
            "Submitted by": submission.actorName,
            URL: urls.length === 1 && <ExternalLink href={submission.url}>{displayPath(submission.url)}</ExternalLink>,
            Result: <ResultBadge submission={submission} />,
            "What it means": submission.meaning,
            "What to do": submission.remedy || undefined,
          }}
        />
      </Panel>
      {exchanges.length > 0 && (
        <Panel title="Request and response">
          {numbered.map(({ exchange, number }) => (
            <ExchangeView key={number} exchange={exchange} />
          ))}
          <small>Secrets are hidden, and long texts are cut short.</small>
        </Panel>
      )}
      {urls.length > 1 && (
        <>
          <h2>URLs in this submission</h2>
          <ListTable
            label="URLs"
            columns={COLUMNS}
            rows={urls.slice(list.skip, list.skip + list.take)}
            total={urls.length}
            rowId={(url) => url}
            empty=""
          />
        </>
      )}
    </>
  );
}
