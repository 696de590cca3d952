import type { ReactNode } from "react";
import * as z from "zod";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { GroupTable } from "@/components/cleanup/group-table";
import { previewPath } from "@/components/cleanup/links";
import { Offer } from "@/components/cleanup/offer";
import { CheckProgress } from "@/components/urls/check-progress";
import { can } from "@/lib/auth/permissions";
import { cleanupGroups } from "@/lib/pages/cleanup/groups";
import type { Site } from "@/lib/sites/site";
import { definePage } from "@/lib/web/page";

const HELP =
  "Clean-up compares a site’s pages at each crawl, and keeps out those that only repeat another page or are a tool. Once a few URLs of a kind have all proved so, the rest are not fetched. Keep a group, or open it to keep one URL: what was not fetched is then fetched.";

const VIEWS = {
  removed: { label: "Removed", empty: "Clean-up has found nothing to remove." },
  kept: { label: "Kept", empty: "No editor has kept anything that Clean-up would remove." },
};

async function Groups({ site, status }: { site: Site; status: keyof typeof VIEWS }): Promise<ReactNode> {
  const groups = await cleanupGroups(site);
  const statuses = Object.entries(VIEWS).map(([value, { label }]) => ({
    value,
    label,
    count: groups.reduce((sum, { state, urls }) => sum + (state === value ? urls : 0), 0),
  }));
  const shown = groups.filter(({ state }) => state === status);
  return <GroupTable label="Groups" site={site} groups={shown} statuses={statuses} empty={VIEWS[status].empty} />;
}

export default definePage({
  permission: "site.view",
  search: z.object({ status: z.enum(["removed", "kept"]).default("removed") }),
  render({ site, user, search }) {
    const { enabled } = site.settings.cleanup;
    const mayEdit = can(user, "urls.edit");
    const turnOff = enabled && mayEdit && (
      <Link look="button" href={previewPath(site.id, { change: "off" })}>
        Turn Off
      </Link>
    );
    return (
      <Screen title="Clean-up" help={HELP} actions={turnOff}>
        <CheckProgress siteId={site.id} />
        <p>
          {enabled ? "Clean-up is on. It keeps" : "Clean-up is off. It would keep"} other views of a page, and tools
          such as sign-in forms, out of the sitemap.
        </p>
        <Deferred>
          {enabled ? <Groups site={site} status={search.status} /> : <Offer site={site} mayEdit={mayEdit} />}
        </Deferred>
      </Screen>
    );
  },
});
