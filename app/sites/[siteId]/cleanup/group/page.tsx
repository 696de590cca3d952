import * as z from "zod";
import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { MemberTable } from "@/components/cleanup/member-table";
import { OffNotice } from "@/components/cleanup/offer";
import { CheckProgress } from "@/components/urls/check-progress";
import { sitePath } from "@/lib/base/paths";
import { shorten } from "@/lib/base/words";
import { groupName } from "@/lib/pages/cleanup/groups";
import { definePage } from "@/lib/web/page";

const HELP =
  "A URL that you keep stays in the sitemap whatever becomes of its group, unless the site itself forbids it.";

export default definePage({
  permission: "site.view",
  search: z.object({ group: z.string().default("") }),
  render: ({ site, search: { group } }) => (
    <Screen
      title={shorten(groupName(group), 120)}
      help={HELP}
      actions={<Link href={sitePath(site.id, "/cleanup")}>Back to Clean-up</Link>}
    >
      {!site.settings.cleanup.enabled && <OffNotice siteId={site.id} />}
      <CheckProgress siteId={site.id} />
      <Deferred>
        <MemberTable site={site} group={group} />
      </Deferred>
    </Screen>
  ),
});
