import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { Link } from "@/components/admin/link";
import type { Filter, Status } from "@/components/admin/list-controls";
import { ListTable } from "@/components/admin/list-table";
import { Notice } from "@/components/admin/notice";
import { googleFilters } from "@/components/coverage/url-columns";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { hasCoverage } from "@/lib/coverage/overview";
import { STATUS_LABELS, VERDICT_GROUPS, VERDICTS, type VerdictGroup } from "@/lib/listing/reasons";
import { ALL_VERDICTS, hasStatus, type ListQuery, urlFilter } from "@/lib/pages/list/filter";
import { listUrls } from "@/lib/pages/list/list";
import type { Site } from "@/lib/sites/site";
import { groupCounts, verdictCounts } from "@/lib/store/pages/counts";
import { displayPath } from "@/lib/urls/identity";
import { crawlUrl } from "@/lib/urls/scope";
import { currentScreen, screenHref } from "@/lib/web/screen";
import { checkUrls, choose, submitUrls } from "./actions";
import { ChoiceButtons } from "./choice-buttons";
import { urlColumns } from "./columns";
import { CrawlLink } from "./crawl-link";
import { UrlForm } from "./url-form";

const BULK_ACTIONS = [
  { label: "Exclude", action: choose, values: { kind: "exclude" } },
  { label: "Include", action: choose, values: { kind: "include" } },
  { label: "Approve", action: choose, values: { kind: "approve" } },
  { label: "Follow the rules again", action: choose, values: { kind: "reset" } },
  { label: "Check now", action: checkUrls },
  { label: "Submit to search engines", action: submitUrls },
];

function statusesOf(site: Site, query: ListQuery): Status[] {
  const counts = groupCounts(site.id);
  const isShown: Partial<Record<VerdictGroup, boolean>> = {
    waiting: site.settings.listing.reviewNewUrls || counts.waiting > 0,
    unchecked: counts.unchecked > 0,
  };
  const groups = VERDICT_GROUPS.filter((group) => group === query.status || (isShown[group] ?? true));
  return [
    { value: "", label: "All", count: counts.all },
    ...groups.map((group) => ({ value: group, label: STATUS_LABELS[group], count: counts[group] })),
  ];
}

function reasonFilter(site: Site, { status, reason }: ListQuery): Filter[] {
  const counts = verdictCounts(site.id);
  const options = ALL_VERDICTS.filter(
    (code) => code === reason || (code !== "listed" && counts[code] && hasStatus(code, status)),
  ).map((code) => ({ value: code, label: `${VERDICTS[code].label} (${formatCount(counts[code] ?? 0)})` }));
  return options.length > 0 ? [{ name: "reason", label: "Reason", all: "All reasons", options }] : [];
}

function whyEmpty(site: Site, { status, folder }: ListQuery): ReactNode {
  if (groupCounts(site.id).all === 0) {
    return (
      <>
        No URLs are known yet. <CrawlLink siteId={site.id} /> to find them.
      </>
    );
  }
  const where = folder ? " in this folder" : "";
  return (
    <>
      {status === "waiting" ? `No new URLs are waiting for review${where}.` : `There are no such URLs${where}.`}{" "}
      <Link href={sitePath(site.id, "/urls")}>Show all URLs</Link>
    </>
  );
}

interface UrlTableProps {
  site: Site;
  user: User;
  query: ListQuery;
  perPage: number;
}

export async function UrlTable({ site, user, query, perPage }: UrlTableProps): Promise<ReactNode> {
  const screen = currentScreen();
  const { rows, total, more } = await listUrls(site.id, query, perPage);
  const filter = urlFilter.parse(query);
  const mayEdit = can(user, "urls.edit");
  return (
    <>
      {more && (
        <Notice>
          <p>
            More than {formatCount(total)} URLs match, and only the first {formatCount(total)} found are sorted and
            shown. Narrow the search, or <Link href={screenHref(screen, { thorough: 1 })}>count and sort them all</Link>
            .
          </p>
        </Notice>
      )}
      <ListTable
        label="URLs"
        columns={urlColumns(site, query)}
        rows={rows}
        total={total}
        rowId={({ id }) => id}
        rowLabel={({ path }) => displayPath(path)}
        searchable
        statuses={statusesOf(site, query)}
        filters={[...reasonFilter(site, query), ...(hasCoverage(site) ? googleFilters(query) : [])]}
        rowActions={(page) => (
          <>
            {mayEdit && <ChoiceButtons siteId={site.id} page={page} />}
            <ExternalLink href={crawlUrl(site.scope, page)}>View</ExternalLink>
          </>
        )}
        quickEdit={mayEdit ? (page) => <UrlForm siteId={site.id} page={page} /> : undefined}
        // "All N matching" is offered only when N is the whole truth.
        bulk={mayEdit && { values: { siteId: site.id, filter }, allMatching: !more, actions: BULK_ACTIONS }}
        empty={whyEmpty(site, query)}
      />
    </>
  );
}
