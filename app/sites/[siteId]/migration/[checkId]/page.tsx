import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { CheckStatus } from "@/components/migration/check-status";
import { MIGRATION_HELP } from "@/components/migration/help";
import { OldUrlTable, oldUrlColumns } from "@/components/migration/old-url-table";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { getCheck } from "@/lib/redirects/checks";
import { oldUrlFilter } from "@/lib/redirects/filter";
import { definePage } from "@/lib/web/page";

export default definePage({
  permission: "site.view",
  params: z.object({ checkId: z.int() }),
  search: oldUrlFilter,
  render({ site, user, params, search, list }) {
    const check = getCheck(site.id, params.checkId);
    return (
      <Screen
        title="Migration Check"
        help={MIGRATION_HELP}
        columns={oldUrlColumns(site)}
        actions={<Link href={sitePath(site.id, "/migration")}>Back to all checks</Link>}
      >
        <CheckStatus site={site} check={check} mayRun={can(user, "site.crawl")} />
        <OldUrlTable site={site} checkId={check.id} filter={search} list={list} mayEdit={can(user, "urls.edit")} />
      </Screen>
    );
  },
});
