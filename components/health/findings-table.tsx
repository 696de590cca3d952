import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import type { Column } from "@/components/admin/list-table";
import { PageCell } from "@/components/files/page-cell";
import { sitePath } from "@/lib/base/paths";
import { formatCount, shorten } from "@/lib/base/words";
import { reasonLabel, type Topic } from "@/lib/health/checks";
import { linkingPages } from "@/lib/health/findings";
import type { FindingRow } from "@/lib/store/health/findings";
import { displayPath } from "@/lib/urls/identity";
import styles from "./health.module.css";

const HOLDERS_SHOWN = 3;

function Holders({ siteId, topic, pageId }: { siteId: number; topic: Topic; pageId: number }): ReactNode {
  const { rows, total } = linkingPages(siteId, pageId, { skip: 0, take: HOLDERS_SHOWN });
  return (
    <ul className={styles.holders}>
      {rows.map(({ id, path, via }) => (
        <li key={id}>
          <Link href={sitePath(siteId, `/urls/${id}`)}>{displayPath(path)}</Link>
          {via && <small> (links to {displayPath(via)}, which redirects here)</small>}
        </li>
      ))}
      {total > rows.length && (
        <li>
          <Link href={sitePath(siteId, `/health/${topic}`, { to: pageId })}>See all {formatCount(total)}</Link>
        </li>
      )}
    </ul>
  );
}

export function findingColumns(siteId: number, topic: Topic): Column<FindingRow>[] {
  const columns: Column<FindingRow>[] = [
    { key: "page", label: "URL", width: "36%", cell: (row) => <PageCell siteId={siteId} page={row} /> },
    {
      key: "fault",
      label: "What is wrong",
      cell: ({ reason, detail }) => (
        <div className={styles.address}>
          {reasonLabel(topic, reason)}
          {detail && <small>{shorten(displayPath(detail), 600)}</small>}
        </div>
      ),
    },
  ];
  if (topic !== "broken-links" && topic !== "redirect-chains") return columns;
  const cell = ({ pageId }: FindingRow): ReactNode => <Holders siteId={siteId} topic={topic} pageId={pageId} />;
  return [...columns, { key: "holders", label: "Linked from", width: "36%", cell }];
}
