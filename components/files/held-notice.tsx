import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import { Time } from "@/components/admin/time";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { replacesOutdatedPreview, shownApproval } from "@/lib/publish/approval";
import { canForce } from "@/lib/publish/guard/guard";
import { getSite } from "@/lib/sites/site";
import { isWorking, stepWork } from "@/lib/status/work";
import { type Hold, heldPublication } from "@/lib/store/publish/holds";
import { draftVersion } from "@/lib/store/publish/versions";
import { currentScreen } from "@/lib/web/screen";
import { crawlAgain, publish, resume } from "./actions";

const CONFIRM = {
  title: "Publish anyway?",
  message:
    "If the site is only broken for now, search engines will be told something wrong. This replaces the live sitemaps.",
  label: "Publish Anyway",
};

interface SafetyCheckNoticeProps {
  siteId: number;
  holds: Hold[];
  /** When the safety check first held it; absent for a draft that nobody has tried to publish. */
  since?: number;
}

export function SafetyCheckNotice({ siteId, holds, since }: SafetyCheckNoticeProps): ReactNode {
  const { user, path } = currentScreen();
  const sitemaps = sitePath(siteId, "/sitemaps");
  const published = getSite(siteId).liveVersion !== null;
  return (
    <Notice tone={since ? "error" : "warning"}>
      <p>
        <strong>{since ? "Publishing is held." : "The safety check would hold this publication."}</strong>{" "}
        {since && published && (
          <>
            The live sitemaps have stayed as they were since <Time at={since} />.
          </>
        )}
      </p>
      {holds.map(({ message }) => (
        <p key={message}>{message}</p>
      ))}
      {can(user, "site.publish") && (
        <p>
          {canForce(holds)
            ? "If the site was broken, fix it and crawl again. If the change is meant, publish anyway."
            : "An empty sitemap is never published. Fix the cause on the site or in the rules, then crawl again."}
        </p>
      )}
      <Toolbar>
        {can(user, "site.crawl") && (
          <ActionButton action={crawlAgain} values={{ siteId }} look="primary">
            Crawl Again
          </ActionButton>
        )}
        {can(user, "site.publish") && canForce(holds) && draftVersion(siteId) && (
          <ActionButton
            action={publish}
            values={{ siteId, force: true, approval: shownApproval(siteId) }}
            confirm={CONFIRM}
            pending={isWorking(stepWork(siteId, "publish"))}
          >
            Publish Anyway
          </ActionButton>
        )}
        {path !== sitemaps && <Link href={sitemaps}>See what would change</Link>}
      </Toolbar>
    </Notice>
  );
}

/** Says so when the safety check holds a publication, an approval was outdated, or a restore has paused publishing. Otherwise nothing. */
export function HeldNotice({ siteId }: { siteId: number }): ReactNode {
  const { user } = currentScreen();
  const held = heldPublication(siteId);
  return (
    <>
      {replacesOutdatedPreview(siteId) && !isWorking(stepWork(siteId, "publish")) && (
        <Notice tone="warning">
          <p>
            <strong>Nothing was published,</strong> because the site had changed since that preview. Check{" "}
            <Link href={sitePath(siteId, "/sitemaps")}>what would change now</Link>, then publish again.
          </p>
        </Notice>
      )}
      {held && <SafetyCheckNotice siteId={siteId} holds={held.holds} since={held.since} />}
      {getSite(siteId).publishingPaused && (
        <Notice tone="warning">
          <p>
            <strong>Automatic publishing is paused</strong> because an earlier version was restored. Crawls go on, but
            what they find is published only when an editor presses Publish.
          </p>
          {can(user, "site.publish") && (
            <Toolbar>
              <ActionButton action={resume} values={{ siteId }}>
                Resume Automatic Publishing
              </ActionButton>
            </Toolbar>
          )}
        </Notice>
      )}
    </>
  );
}
