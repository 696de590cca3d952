import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Toolbar } from "@/components/admin/panel";
import { PreviewSummary } from "@/components/preview/preview";
import { cleanupGroups, GROUP_STATES, type GroupState } from "@/lib/pages/cleanup/groups";
import { planCleanup } from "@/lib/pages/cleanup/plan";
import { previewCleanup } from "@/lib/pages/cleanup/preview";
import type { Site } from "@/lib/sites/site";
import { decideCleanup } from "./actions";
import { GroupTable } from "./group-table";

const VIEWS: Record<GroupState, { label: string; empty: string }> = {
  removed: { label: "Excluded", empty: "Clean-up has found nothing to exclude." },
  suggested: { label: "Suggestions", empty: "Clean-up is in doubt about no URL." },
  kept: { label: "Kept", empty: "No editor has kept anything that Clean-up would exclude." },
};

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

interface GroupsProps {
  site: Site;
  status: GroupState;
  mayEdit: boolean;
}

export async function Groups({ site, status, mayEdit }: GroupsProps): Promise<ReactNode> {
  const groups = await cleanupGroups(site);
  const statuses = GROUP_STATES.map((value) => ({
    value,
    label: VIEWS[value].label,
    count: groups.reduce((sum, { state, urls }) => sum + (state === value ? urls : 0), 0),
  }));
  const shown = groups.filter(({ state }) => state === status);
  return (
    <>
      <GroupTable label="Groups" site={site} groups={shown} statuses={statuses} empty={VIEWS[status].empty} />
      {status === "suggested" && shown.length > 0 && (
        <>
          <p>These may not be real pages. They stay in the sitemap until an editor decides.</p>
          {mayEdit && <ApplyAll site={site} />}
        </>
      )}
    </>
  );
}
