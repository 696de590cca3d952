import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Facts, Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import type { Exchange, Receipt } from "@/lib/store/submit/receipts";
import { describeSent } from "@/lib/submit/receipts/subjects";
import { displayPath } from "@/lib/urls/identity";
import type { ListWindow } from "@/lib/web/screen";
import { ResultBadge } from "./receipt-table";
import styles from "./submit.module.css";

const COLUMNS: Column<string>[] = [
  { key: "url", label: "Address", cell: (url) => <ExternalLink href={url}>{displayPath(url)}</ExternalLink> },
];

function ExchangeView({ exchange: { request, status, answer } }: { exchange: Exchange }): ReactNode {
  return (
    <>
      <strong>Request</strong>
      <pre className={styles.exchange}>{request}</pre>
      <strong>Answer</strong>
      <pre className={styles.exchange}>
        {status === undefined ? "None came." : `HTTP ${status}\n\n${answer || "(empty)"}`}
      </pre>
    </>
  );
}

export function ReceiptDetail({ receipt, list }: { receipt: Receipt; list: ListWindow }): ReactNode {
  const { urls, exchanges } = receipt;
  const numbered = exchanges.map((exchange, index) => ({ exchange, number: index + 1 }));
  return (
    <>
      <Panel title={describeSent(receipt)}>
        <Facts
          items={{
            Engine: receipt.engineName,
            When: <Time at={receipt.at} />,
            "Sent by": receipt.actorName,
            Address: urls.length === 1 && <ExternalLink href={receipt.url}>{displayPath(receipt.url)}</ExternalLink>,
            Result: <ResultBadge receipt={receipt} />,
            "What it means": receipt.meaning,
            "What to do": receipt.remedy || "Nothing.",
          }}
        />
      </Panel>
      {exchanges.length > 0 && (
        <Panel title="Word for word">
          {numbered.map(({ exchange, number }) => (
            <ExchangeView key={number} exchange={exchange} />
          ))}
          <small>Secrets are hidden, and long texts are cut short.</small>
        </Panel>
      )}
      {urls.length > 1 && (
        <>
          <h2>Pages in this message</h2>
          <ListTable
            label="Pages"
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
