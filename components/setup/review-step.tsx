import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Toolbar } from "@/components/admin/panel";
import { ArchiveSuggestion } from "@/components/cleanup/archive-suggestion";
import { publish } from "@/components/files/actions";
import { SafetyCheckNotice } from "@/components/files/held-notice";
import { PreviewNotice } from "@/components/files/preview-notice";
import { NextStepLine } from "@/components/overview/next-step";
import { sitePath } from "@/lib/base/paths";
import { plural } from "@/lib/base/words";
import { shownApproval } from "@/lib/publish/approval";
import { ensurePreview } from "@/lib/publish/jobs";
import { isWorking, stepWork } from "@/lib/status/work";
import { heldPublication } from "@/lib/store/publish/holds";
import { draftVersion } from "@/lib/store/publish/versions";
import type { StepProps } from "./step-props";

export async function ReviewStep({ site, progress: { published } }: StepProps): Promise<ReactNode> {
  if (published.state === "working" && published.next) return <NextStepLine siteId={site.id} next={published.next} />;
  // The job that follows a crawl ends in a preview too.
  const preview = isWorking(stepWork(site.id, "publish"))
    ? ({ state: "building" } as const)
    : await ensurePreview(site);
  const draft = preview.state === "current" ? draftVersion(site.id) : undefined;
  const holds = draft?.holds ?? [];
  return (
    <>
      {published.state === "trouble" && <p>{published.next?.text}</p>}
      <PreviewNotice siteId={site.id} preview={preview} />
      {holds.length > 0 && !heldPublication(site.id) && <SafetyCheckNotice siteId={site.id} holds={holds} />}
      {draft && holds.length === 0 && (
        <>
          <p>
            The sitemap will have <strong>{plural(draft.count, "URL")}</strong>. Publishing tells no search engine yet.
          </p>
          <Deferred>
            <ArchiveSuggestion site={site} />
          </Deferred>
        </>
      )}
      <Toolbar>
        {draft && holds.length === 0 && (
          <ActionButton look="primary" action={publish} values={{ siteId: site.id, approval: shownApproval(site.id) }}>
            Publish
          </ActionButton>
        )}
        <Link look="button" href={sitePath(site.id, "/urls")}>
          Review the URLs
        </Link>
        <Link look="button" href={sitePath(site.id, "/sitemaps")}>
          Preview the Sitemaps
        </Link>
      </Toolbar>
    </>
  );
}
