import type { ReactNode } from "react";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Notice } from "@/components/admin/notice";
import { EmptyState } from "@/components/admin/panel";
import { CrawlLink } from "@/components/urls/crawl-link";
import type { AuditState } from "@/lib/pipeline/audits";

const WAITING = {
  crawling: "The site is being crawled. The checks are run when that ends.",
  checking: "The checks are being run on what the last crawl found.",
};

/** Says why the findings are missing or out of date, and loads them once they are not. */
export function AuditNotice({ siteId, audit }: { siteId: number; audit: AuditState }): ReactNode {
  if (audit.state === "current") return null;
  if (audit.state === "failed") return <Notice problem={audit.problem} />;
  if (audit.state === "never-crawled") {
    return (
      <EmptyState title="Nothing to check yet">
        <p>
          The checks are run after each crawl. <CrawlLink siteId={siteId} />.
        </p>
      </EmptyState>
    );
  }
  return (
    <Notice>
      <p>{WAITING[audit.state]}</p>
      <AutoRefresh every={audit.state === "crawling" ? 5000 : 1500} />
    </Notice>
  );
}
