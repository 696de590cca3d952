import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { EmptyState, Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { decideCleanup } from "@/components/cleanup/actions";
import { homeOf } from "@/components/cleanup/links";
import { PreviewSummary, PreviewTable } from "@/components/preview/preview";
import { sitePath } from "@/lib/base/paths";
import { type CleanupChange, cleanupChange, planCleanup } from "@/lib/pages/cleanup/plan";
import { previewCleanup } from "@/lib/pages/cleanup/preview";
import type { Site } from "@/lib/sites/site";
import { definePage } from "@/lib/web/page";

const HELP =
  "Every URL of the site was judged as if you had made this change. If the outcome is another by the time you apply it, you are shown the new one.";

async function Outcome({ site, request }: { site: Site; request: CleanupChange }): Promise<ReactNode> {
  const { title, decisions } = await planCleanup(site, request);
  const back = sitePath(site.id, homeOf(request));
  if (decisions.length === 0) {
    return (
      <EmptyState title="There is nothing to change">
        <p>
          It is so already, or has been decided since. <Link href={back}>Back to Clean-up</Link>
        </p>
      </EmptyState>
    );
  }
  const preview = await previewCleanup(site, decisions);
  const values = { siteId: site.id, ...request, approval: preview.approval, thenLeave: true };
  const bringsNothingBack = (request.role === "names" || request.role === "pages") && preview.groups.length === 0;
  return (
    <>
      <h2>{title}</h2>
      <PreviewSummary preview={preview}>
        {bringsNothingBack && (
          <p>
            A view comes back only once you have overruled each parameter that it adds to its page, and a tool such as a
            search page never comes back by a role. To bring URLs back in one step,{" "}
            <Link href={sitePath(site.id, "/cleanup")}>keep their group</Link>.
          </p>
        )}
        <Toolbar>
          <ActionButton look="primary" action={decideCleanup} values={values}>
            Apply
          </ActionButton>
          <Link href={back}>Cancel</Link>
        </Toolbar>
      </PreviewSummary>
      <PreviewTable siteId={site.id} preview={preview} linked={request.change !== "role"} />
    </>
  );
}

export default definePage({
  permission: "urls.edit",
  search: cleanupChange,
  render: ({ site, search }) => (
    <Screen title="Clean-up Preview" help={HELP}>
      <Deferred>
        <Outcome site={site} request={search} />
      </Deferred>
    </Screen>
  ),
});
