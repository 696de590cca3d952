import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import type { Filter } from "@/components/admin/list-controls";
import type { Column } from "@/components/admin/list-table";
import { Time } from "@/components/admin/time";
import styles from "@/components/urls/urls.module.css";
import { formatCount } from "@/lib/base/words";
import type { UrlFilter } from "@/lib/pages/list/filter";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { displayPath } from "@/lib/urls/identity";
import { IndexBadge } from "./index-badge";

function VerdictCell({ google, googleReason, googleInspectedAt }: UrlRow): ReactNode {
  return (
    <>
      <IndexBadge state={google} />
      {google === "not-indexed" && <small className={styles.aside}>{googleReason}</small>}
      {google && (
        <small className={styles.aside}>
          <Time at={googleInspectedAt} dateOnly />
        </small>
      )}
    </>
  );
}

function CanonicalCell({ googleCanonical, hasOtherCanonical }: UrlRow): ReactNode {
  if (!googleCanonical) return "—";
  return hasOtherCanonical ? (
    <ExternalLink href={googleCanonical}>{displayPath(googleCanonical)}</ExternalLink>
  ) : (
    "This URL"
  );
}

function countCell(count: number | null): string {
  return count === null ? "—" : formatCount(count);
}

/** A column that is hidden at first is shown while the list is filtered or sorted by it. */
export function googleColumns(query: UrlFilter & { sort?: string }): Column<UrlRow>[] {
  const unlessUsed = (key: "googleCrawl" | "googleCanonical" | "impressions"): { key: string; hidden: boolean } => ({
    key,
    hidden: query.sort !== key && (key === "impressions" || !query[key]),
  });
  return [
    { key: "google", label: "In Google", sort: "desc", width: "130px", cell: VerdictCell },
    {
      ...unlessUsed("googleCrawl"),
      label: "Crawled by Google",
      sort: "desc",
      cell: ({ google, googleCrawledAt }) => <Time at={googleCrawledAt} dateOnly fallback={google ? "Never" : "—"} />,
    },
    { ...unlessUsed("googleCanonical"), label: "Google's canonical", sort: "desc", cell: CanonicalCell },
    {
      key: "clicks",
      label: "Clicks",
      sort: "desc",
      numeric: true,
      width: "85px",
      cell: ({ clicks }) => countCell(clicks),
    },
    {
      ...unlessUsed("impressions"),
      label: "Impressions",
      sort: "desc",
      numeric: true,
      cell: ({ impressions }) => countCell(impressions),
    },
  ];
}

function filterOf<Name extends keyof UrlFilter>(
  name: Name,
  label: string,
  all: string,
  labels: Record<NonNullable<UrlFilter[Name]>, string>,
): Filter {
  return { name, label, all, options: Object.entries<string>(labels).map(([value, text]) => ({ value, label: text })) };
}

export function googleFilters({ googleReason }: UrlFilter): Filter[] {
  return [
    filterOf("google", "Google's verdict", "Any indexing", {
      indexed: "Indexed",
      "not-indexed": "Not indexed",
      dropped: "Dropped out",
      inspected: "Inspected",
      "not-inspected": "Not inspected",
    }),
    // The Coverage screen links to each reason.
    ...(googleReason
      ? [filterOf("googleReason", "Google's reason", "Any reason", { [googleReason]: googleReason })]
      : []),
    filterOf("googleCrawl", "Google's last crawl", "Any crawl date", {
      week: "In the last 7 days",
      month: "In the last 30 days",
      older: "Over 30 days ago",
      never: "Never crawled",
    }),
    filterOf("googleCanonical", "Google's canonical", "Any canonical", {
      same: "The URL itself",
      other: "Another URL",
    }),
    filterOf("clicks", "Clicks", "Any clicks", { some: "With clicks", none: "No clicks" }),
  ];
}
