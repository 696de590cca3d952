import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import type { Column } from "@/components/admin/list-table";
import { Time } from "@/components/admin/time";
import { googleColumns } from "@/components/coverage/url-columns";
import { sitePath } from "@/lib/base/paths";
import { formatCount, shorten } from "@/lib/base/words";
import { hasCoverage } from "@/lib/coverage/overview";
import { isNotFetched, NOT_FETCHED } from "@/lib/listing/cleanup";
import { VERDICTS, type Verdict } from "@/lib/listing/reasons";
import type { ListQuery } from "@/lib/pages/list/filter";
import type { Site } from "@/lib/sites/site";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { displayPath } from "@/lib/urls/identity";
import styles from "./urls.module.css";
import { Path, VerdictBadge } from "./verdict";

function describeEvidence(verdict: Verdict, evidence: string): string {
  if (isNotFetched(evidence)) return `Presumed “${VERDICTS[verdict].label}”; see ${evidence.slice(NOT_FETCHED.length)}`;
  return verdict === "variant" ? `of ${evidence}` : evidence;
}

function StatusCell({ verdict, evidence, listing, note }: UrlRow): ReactNode {
  return (
    <>
      <VerdictBadge verdict={verdict} evidence={evidence} />
      {evidence && (
        <small className={styles.aside}>{shorten(describeEvidence(verdict, displayPath(evidence)), 100)}</small>
      )}
      {listing === "keep" && verdict === "listed" && <small className={styles.aside}>Included by an editor</small>}
      {note && <small className={styles.aside}>Note: {note}</small>}
    </>
  );
}

export function urlColumns(site: Site, query: ListQuery): Column<UrlRow>[] {
  const withGoogle = hasCoverage(site);
  return [
    {
      key: "path",
      label: "URL",
      sort: "asc",
      width: withGoogle ? "27%" : "38%",
      cell: ({ id, path }) => (
        <Link href={sitePath(site.id, `/urls/${id}`)}>
          <strong>
            <Path path={shorten(displayPath(path), 200)} />
          </strong>
        </Link>
      ),
    },
    { key: "title", label: "Title", sort: "asc", cell: ({ title }) => <bdi>{shorten(title, 160) || "—"}</bdi> },
    { key: "status", label: "Status", width: withGoogle ? "15%" : "20%", cell: StatusCell },
    {
      key: "date",
      label: "Modified",
      sort: "desc",
      width: "110px",
      cell: ({ date }) => <Time at={date} dateOnly />,
    },
    ...(withGoogle ? googleColumns(query) : []),
    { key: "changefreq", label: "Frequency", hidden: true, cell: ({ changefreq }) => changefreq ?? "—" },
    { key: "priority", label: "Priority", hidden: true, numeric: true, cell: ({ priority }) => priority ?? "—" },
    {
      key: "links",
      label: "Linked from",
      hidden: true,
      numeric: true,
      cell: ({ linkCount }) => formatCount(linkCount),
    },
    { key: "found", label: "Found", hidden: true, cell: ({ foundAt }) => <Time at={foundAt} dateOnly /> },
  ];
}
