import { ActionButton } from "@/components/admin/action-button";
import { AutoRefresh } from "@/components/admin/auto-refresh";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { EmptyState } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { ArchiveSuggestion } from "@/components/cleanup/archive-suggestion";
import { publish } from "@/components/files/actions";
import { HeldNotice, SafetyCheckNotice } from "@/components/files/held-notice";
import { PreviewNotice } from "@/components/files/preview-notice";
import { PreviewSummary } from "@/components/files/preview-summary";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { shownApproval } from "@/lib/publish/approval";
import { ensurePreview } from "@/lib/publish/jobs";
import { needsAttention } from "@/lib/status/attention";
import { isWorking, stepWork } from "@/lib/status/work";
import { verdictCounts } from "@/lib/store/pages/counts";
import { heldPublication } from "@/lib/store/publish/holds";
import { draftVersion } from "@/lib/store/publish/versions";
import { definePage } from "@/lib/web/page";

const TITLE = "Sitemaps";
const HELP =
  "The sitemaps and feeds that publishing now would give, and how they differ from the live ones. Open a file to read it. " +
  "Nothing changes for search engines until it is published, and a publication that fails the safety check is held.";

export default definePage({
  permission: "site.view",
  async render({ user, site }) {
    const judged = Object.entries(verdictCounts(site.id)).some(
      ([verdict, count]) => verdict !== "unchecked" && count > 0,
    );
    if (!judged && site.liveVersion === null) {
      const crawling = isWorking(stepWork(site.id, "crawl"));
      return (
        <Screen title={TITLE} help={HELP}>
          <EmptyState title={crawling ? "The first crawl is running" : "Nothing to publish yet"}>
            <p>
              Sitemaps are made from what a crawl finds.{" "}
              <Link href={sitePath(site.id)}>{crawling ? "Watch the crawl" : "Go to Overview"}</Link>
            </p>
          </EmptyState>
          {crawling && <AutoRefresh />}
        </Screen>
      );
    }

    const work = stepWork(site.id, "publish");
    const publishing = isWorking(work);
    const problem = needsAttention(site).find(({ subject }) => subject === "publish" || subject === "refresh");
    const preview = publishing ? undefined : await ensurePreview(site);
    const draft = draftVersion(site.id);
    const holds = draft?.holds ?? [];
    const held = heldPublication(site.id);
    const upToDate = preview?.state === "current" && !draft;
    const button = can(user, "site.publish") && holds.length === 0 && (
      <ActionButton
        action={publish}
        values={{ siteId: site.id, approval: shownApproval(site.id) }}
        look={upToDate ? undefined : "primary"}
        pending={publishing || preview?.state === "building"}
      >
        Publish
      </ActionButton>
    );
    return (
      <Screen title={TITLE} help={HELP} actions={button}>
        <HeldNotice siteId={site.id} />
        {!held && holds.length > 0 && <SafetyCheckNotice siteId={site.id} holds={holds} />}
        {problem && !publishing && <Notice problem={problem} />}
        {preview ? (
          <PreviewNotice siteId={site.id} preview={preview} />
        ) : (
          <Notice>
            <p>{work.waitsFor ?? "Publishing…"}</p>
            <AutoRefresh every={700} />
          </Notice>
        )}
        {site.liveVersion === null && preview?.state === "current" && can(user, "urls.edit") && (
          <Deferred>
            <ArchiveSuggestion site={site} />
          </Deferred>
        )}
        <PreviewSummary siteId={site.id} upToDate={upToDate} />
      </Screen>
    );
  },
});
