import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import type { Site } from "@/lib/sites/site";
import { type PageSubmission, pageHistory } from "@/lib/submit/receipts/page-history";
import { fileNameOf } from "@/lib/submit/receipts/subjects";
import { ResultBadge, receiptHref } from "./receipt-table";

const CHANGES = { new: "That it is new", changed: "That it changed", removed: "That it is gone", asked: "Its address" };
const UNSENT = {
  queued: "It is in the outbox, and will be sent to",
  refused: "It was refused by",
  withheld: "While it is excluded, it is held back from",
};

const COLUMNS: Column<PageSubmission>[] = [
  { key: "who", label: "Engine", cell: (row) => <Link href={receiptHref(row)}>{row.engineName}</Link> },
  {
    key: "what",
    label: "Was told",
    cell: ({ change, url }) => (change ? CHANGES[change] : `Of its sitemap, ${fileNameOf(url)}`),
  },
  { key: "answer", label: "Answer", cell: (row) => <ResultBadge receipt={row} /> },
  { key: "time", label: "When", cell: ({ at }) => <Time at={at} /> },
];

/** Who was told of a page and when. A URL that no crawl has met has no `pageId`. */
export async function PageReceipts({ site, pageId = 0 }: { site: Site; pageId?: number }): Promise<ReactNode> {
  const { sent, unsent } = await pageHistory(site, pageId);
  return (
    <Panel title="Who was told">
      {sent.length > 0 ? (
        <ListTable label="Who was told" columns={COLUMNS} rows={sent} rowId={({ id }) => id} empty="" />
      ) : (
        <p>
          No engine has been told of this URL yet. <Link href={sitePath(site.id, "/submit")}>Go to Submit</Link>
        </p>
      )}
      {unsent.map(({ name, state }) => (
        <p key={name}>
          {UNSENT[state]} {name}.
        </p>
      ))}
    </Panel>
  );
}
