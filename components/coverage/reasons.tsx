import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Panel } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { Path } from "@/components/urls/verdict";
import { sitePath } from "@/lib/base/paths";
import { formatCount, plural } from "@/lib/base/words";
import { adviceOn } from "@/lib/coverage/advice";
import type { IndexShare } from "@/lib/coverage/overview";
import { listQuery } from "@/lib/pages/list/filter";
import { listUrls } from "@/lib/pages/list/list";
import { type ReasonCount, reasonsNotIndexed } from "@/lib/store/coverage/summary";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { displayPath } from "@/lib/urls/identity";
import { InspectedWhen } from "./basis";
import { listedUrlsHref } from "./links";

const CANONICALS_SHOWN = 10;

interface Props {
  siteId: number;
  share: IndexShare;
}

function OfInspected({ siteId, share }: Props): ReactNode {
  return (
    <>
      of the{" "}
      <Link href={listedUrlsHref(siteId, { google: "inspected" })}>{plural(share.inspected, "inspected URL")}</Link>
    </>
  );
}

export function ReasonsNotIndexed({ siteId, share }: Props): ReactNode {
  const rows = reasonsNotIndexed(siteId);
  const columns: Column<ReasonCount>[] = [
    { key: "reason", label: "Google's reason", width: "28%", cell: ({ reason }) => <strong>{reason}</strong> },
    {
      key: "urls",
      label: "URLs",
      numeric: true,
      width: "80px",
      cell: ({ reason, urls }) => (
        <Link href={listedUrlsHref(siteId, { google: "not-indexed", googleReason: reason })}>{formatCount(urls)}</Link>
      ),
    },
    {
      key: "advice",
      label: "What to do",
      cell: ({ reason }) => adviceOn(reason) ?? "Look it up in Search Console's help.",
    },
    { key: "age", label: "Inspected", width: "16%", cell: (row) => <InspectedWhen {...row} /> },
  ];
  return (
    <Panel title="Why the rest is not indexed">
      <p>
        Not indexed:{" "}
        <Link href={listedUrlsHref(siteId, { google: "not-indexed" })}>{formatCount(share.notIndexed)}</Link>{" "}
        <OfInspected siteId={siteId} share={share} />.
      </p>
      {rows.length > 0 && (
        <ListTable label="Reasons" columns={columns} rows={rows} rowId={({ reason }) => reason} empty="" />
      )}
    </Panel>
  );
}

export async function OtherCanonicals({ siteId, share }: Props): Promise<ReactNode> {
  const filter = { status: "listed", googleCanonical: "other" } as const;
  const { rows } = await listUrls(siteId, listQuery.parse(filter), CANONICALS_SHOWN);
  const columns: Column<UrlRow>[] = [
    {
      key: "path",
      label: "In the sitemap",
      cell: ({ id, path }) => (
        <Link href={sitePath(siteId, `/urls/${id}`)}>
          <Path path={path} />
        </Link>
      ),
    },
    {
      key: "canonical",
      label: "Google's canonical",
      cell: ({ googleCanonical }) =>
        googleCanonical && <ExternalLink href={googleCanonical}>{displayPath(googleCanonical)}</ExternalLink>,
    },
    { key: "age", label: "Inspected", width: "16%", cell: (row) => <Time at={row.googleInspectedAt} dateOnly /> },
  ];
  return (
    <Panel title="Where Google chose another canonical">
      <p>
        Google prefers another URL to{" "}
        <Link href={listedUrlsHref(siteId, filter)}>{formatCount(share.otherCanonical)}</Link>{" "}
        <OfInspected siteId={siteId} share={share} />.
      </p>
      {rows.length > 0 && (
        <ListTable label="Other canonicals" columns={columns} rows={rows} rowId={({ id }) => id} empty="" />
      )}
    </Panel>
  );
}
