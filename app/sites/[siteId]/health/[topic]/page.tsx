import * as z from "zod";
import { Link } from "@/components/admin/link";
import { ListTable } from "@/components/admin/list-table";
import { Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { AuditNotice } from "@/components/health/audit-notice";
import { Explanation, FixLink } from "@/components/health/check-list";
import { findingColumns } from "@/components/health/findings-table";
import { LinkingPages } from "@/components/health/linking-pages";
import { sitePath } from "@/lib/base/paths";
import { CHECKS, TOPICS } from "@/lib/health/checks";
import { listFindings } from "@/lib/health/findings";
import { siteHealth } from "@/lib/health/health";
import { refreshHealth } from "@/lib/pipeline/audits";
import { definePage } from "@/lib/web/page";

const HELP = "All that one check of Site Health found. Follow a URL to see what is known of it, or to exclude it.";

export default definePage({
  permission: "site.view",
  params: z.object({ topic: z.enum(TOPICS) }),
  search: z.object({ status: z.string().optional(), to: z.int().optional() }),
  async render({ site, user, params: { topic }, search, list }) {
    const audit = await refreshHealth(site);
    const check = siteHealth(site)?.checks.find((one) => one.topic === topic);
    const { reasons = [], count = 0 } = check ?? {};
    const reason = reasons.find((group) => group.reason === search.status)?.reason;
    const columns = findingColumns(site.id, topic);
    const statuses = [{ value: "", label: "All", count }, ...reasons.map((one) => ({ ...one, value: one.reason }))];
    return (
      <Screen title={CHECKS[topic].subject} help={HELP} columns={columns}>
        <AuditNotice siteId={site.id} audit={audit} />
        {check && <Explanation check={check} />}
        <Toolbar>
          <FixLink siteId={site.id} user={user} topic={topic} />
          <Link href={sitePath(site.id, "/health")}>Back to Site Health</Link>
        </Toolbar>
        {search.to ? (
          <LinkingPages siteId={site.id} pageId={search.to} list={list} />
        ) : (
          <ListTable
            label="Findings"
            columns={columns}
            {...listFindings(site.id, { topic, reasons }, { ...list, reason })}
            rowId={({ id }) => id}
            statuses={reasons.length > 1 ? statuses : undefined}
            empty="This check has no URLs to show."
          />
        )}
      </Screen>
    );
  },
});
