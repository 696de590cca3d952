import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { sitePath } from "@/lib/base/paths";
import type { Site } from "@/lib/sites/site";
import { type PageSubmission, pageHistory } from "@/lib/submit/receipts/page-history";
import { fileNameOf } from "@/lib/submit/receipts/subjects";
import { ResultBadge, submissionHref } from "./submission-columns";

const CHANGES = { new: "That it is new", changed: "That it changed", removed: "That it is gone", asked: "The URL" };
const UNSENT = {
  queued: "It waits to be submitted to",
  refused: "It was refused by",
  withheld: "While it is excluded, it is held back from",
};

const COLUMNS: Column<PageSubmission>[] = [
  { key: "who", label: "Engine", cell: (row) => <Link href={submissionHref(row)}>{row.engineName}</Link> },
  {
    key: "what",
    label: "Was told",
    cell: ({ change, url }) => (change ? CHANGES[change] : `Of its sitemap, ${fileNameOf(url)}`),
  },
  { key: "answer", label: "Result", cell: (row) => <ResultBadge submission={row} /> },
  { key: "time", label: "When", cell: ({ at }) => <Time at={at} /> },
];

/** Where a URL was submitted, and when. A URL that no crawl has met has no `pageId`. */
export async function UrlSubmissions({ site, pageId = 0 }: { site: Site; pageId?: number }): Promise<ReactNode> {
  const { sent, unsent } = await pageHistory(site, pageId);
  return (
    <Panel title="Submissions">
      {sent.length > 0 ? (
        <ListTable label="Submissions" columns={COLUMNS} rows={sent} rowId={({ id }) => id} empty="" />
      ) : (
        <p>
          This URL has not been submitted yet. <Link href={sitePath(site.id, "/submit")}>Go to Search Engines</Link>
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
