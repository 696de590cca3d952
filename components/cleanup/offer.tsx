import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import { PreviewSummary, PreviewTable } from "@/components/preview/preview";
import { CrawlLink } from "@/components/urls/crawl-link";
import { sitePath } from "@/lib/base/paths";
import { previewOffer } from "@/lib/pages/cleanup/preview";
import type { Site } from "@/lib/sites/site";
import { groupCounts } from "@/lib/store/pages/counts";
import { hasCurrentReadings } from "@/lib/store/pages/rule-facts";
import { decideCleanup } from "./actions";

/** What turning Clean-up on would do, and the button that does it. */
export async function Offer({ site, mayEdit }: { site: Site; mayEdit: boolean }): Promise<ReactNode> {
  if (groupCounts(site.id).listed > 0 && !hasCurrentReadings(site.id)) {
    return (
      <Notice>
        <p>
          <strong>There is no preview yet.</strong> Clean-up learns from the next crawl, and changes nothing until you
          agree. <CrawlLink siteId={site.id} />, then come back.
        </p>
      </Notice>
    );
  }
  const preview = await previewOffer(site);
  const values = { siteId: site.id, change: "on", approval: preview.approval };
  return (
    <>
      <PreviewSummary preview={preview}>
        {mayEdit && (
          <Toolbar>
            <ActionButton look="primary" action={decideCleanup} values={values}>
              Turn Clean-up On
            </ActionButton>
          </Toolbar>
        )}
      </PreviewSummary>
      <PreviewTable siteId={site.id} preview={preview} linked />
    </>
  );
}

/** For the overview. */
export function OfferNotice({ site }: { site: Site }): ReactNode {
  const { enabled, offerDismissed } = site.settings.cleanup;
  if (enabled || offerDismissed) return null;
  return (
    <Notice>
      <p>
        <strong>Clean-up is off for this site.</strong> It keeps sorted and filtered views, carts and sign-in pages out
        of the sitemap. <Link href={sitePath(site.id, "/cleanup")}>See what it would exclude</Link> ·{" "}
        <ActionButton look="link" action={decideCleanup} values={{ siteId: site.id, change: "decline" }}>
          No thanks
        </ActionButton>
      </p>
    </Notice>
  );
}

/** For the screens that have nothing to decide until it is on. */
export function OffNotice({ siteId }: { siteId: number }): ReactNode {
  return (
    <Notice>
      <p>
        <strong>Clean-up is off for this site.</strong>{" "}
        <Link href={sitePath(siteId, "/cleanup")}>See what it would exclude</Link>
      </p>
    </Notice>
  );
}
