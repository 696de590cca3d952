import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { Badge, Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { formatCount } from "@/lib/base/words";
import type { SitemapFeedback } from "@/lib/store/submit/feedback";
import { siteFeedback } from "@/lib/submit/feedback/sitemaps";
import { pathOf } from "@/lib/submit/receipts/subjects";
import { askForFeedback } from "./actions";

type Row = SitemapFeedback & { engineId: number; engine: string };

const figure = (count: number | null): string => (count === null ? "—" : formatCount(count));

const COLUMNS: Column<Row>[] = [
  { key: "file", label: "Sitemap", cell: ({ url }) => <strong>{pathOf(url)}</strong> },
  { key: "engine", label: "Engine", cell: ({ engine }) => engine },
  {
    key: "status",
    label: "Status",
    cell: ({ status, errors }) => (errors ? <Badge tone="error">{status}</Badge> : status),
  },
  {
    key: "downloaded",
    label: "Last read",
    cell: ({ downloadedAt }) => <Time at={downloadedAt} fallback="Never" />,
  },
  { key: "urls", label: "URLs", numeric: true, cell: ({ urls }) => figure(urls) },
  { key: "errors", label: "Errors", numeric: true, cell: ({ errors }) => figure(errors) },
  { key: "warnings", label: "Warnings", numeric: true, cell: ({ warnings }) => figure(warnings) },
];

/** What Search Console and Bing made of each sitemap. */
export async function Feedback({
  siteId,
  allowed,
  asking,
}: {
  siteId: number;
  allowed: boolean;
  asking: boolean;
}): Promise<ReactNode> {
  const engines = await siteFeedback(siteId);
  if (engines.length === 0) return null;
  const rows = engines.flatMap(({ engineId, name, sitemaps }) =>
    sitemaps.map((row) => ({ ...row, engineId, engine: name })),
  );
  const askedAt = Math.max(...engines.map(({ at }) => at ?? 0)) || null;
  return (
    <>
      <h2>What the engines report</h2>
      {engines.map(
        ({ engineId, name, problem }) =>
          problem && (
            <Notice key={engineId} tone="warning" problem={{ ...problem, message: `${name}: ${problem.message}` }} />
          ),
      )}
      <ListTable
        label="What the engines report"
        columns={COLUMNS}
        rows={rows}
        rowId={({ engineId, url }) => `${engineId} ${url}`}
        empty="Nothing yet. Engines can take hours or days to read a sitemap."
      />
      <Toolbar>
        {allowed && (
          <ActionButton action={askForFeedback} values={{ siteId }} pending={asking}>
            Ask Again
          </ActionButton>
        )}
        <small>
          Asked once a day. Last asked: <Time at={askedAt} fallback="never" />
        </small>
      </Toolbar>
    </>
  );
}
