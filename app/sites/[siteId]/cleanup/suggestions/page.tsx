import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Deferred } from "@/components/admin/deferred";
import { Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { decideCleanup } from "@/components/cleanup/actions";
import { GroupTable } from "@/components/cleanup/group-table";
import { OffNotice } from "@/components/cleanup/offer";
import { PreviewSummary } from "@/components/preview/preview";
import { can } from "@/lib/auth/permissions";
import { cleanupGroups } from "@/lib/pages/cleanup/groups";
import { planCleanup } from "@/lib/pages/cleanup/plan";
import { previewCleanup } from "@/lib/pages/cleanup/preview";
import type { Site } from "@/lib/sites/site";
import { definePage } from "@/lib/web/page";

const HELP =
  "Losing a real page is worse than listing a useless one, so Clean-up leaves these to you. Applying a suggestion also removes the URLs that later crawls add to its group. Open a group to keep single URLs first.";

async function ApplyAll({ site }: { site: Site }): Promise<ReactNode> {
  const { decisions } = await planCleanup(site, { change: "apply-all" });
  const preview = await previewCleanup(site, decisions);
  const values = { siteId: site.id, change: "apply-all", approval: preview.approval };
  return (
    <PreviewSummary preview={preview}>
      <Toolbar>
        <ActionButton look="primary" action={decideCleanup} values={values}>
          Apply All
        </ActionButton>
      </Toolbar>
    </PreviewSummary>
  );
}

async function Suggestions({ site, mayEdit }: { site: Site; mayEdit: boolean }): Promise<ReactNode> {
  const groups = (await cleanupGroups(site)).filter(({ state }) => state === "suggested");
  return (
    <>
      <p>These URLs may not be real pages. They stay in the sitemap until an editor decides.</p>
      {mayEdit && groups.length > 0 && <ApplyAll site={site} />}
      <GroupTable label="Suggestions" site={site} groups={groups} empty="Clean-up is in doubt about no URL." />
    </>
  );
}

export default definePage({
  permission: "site.view",
  render: ({ site, user }) => (
    <Screen title="Clean-up Suggestions" help={HELP}>
      {site.settings.cleanup.enabled ? (
        <Deferred>
          <Suggestions site={site} mayEdit={can(user, "urls.edit")} />
        </Deferred>
      ) : (
        <OffNotice siteId={site.id} />
      )}
    </Screen>
  ),
});
