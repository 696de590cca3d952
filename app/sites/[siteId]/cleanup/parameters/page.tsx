import { Deferred } from "@/components/admin/deferred";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { OffNotice } from "@/components/cleanup/offer";
import { ParameterTable } from "@/components/cleanup/parameter-table";
import { CheckProgress } from "@/components/urls/check-progress";
import { sitePath } from "@/lib/base/paths";
import { definePage } from "@/lib/web/page";

const HELP =
  "Clean-up learns a parameter’s role by comparing a URL that has it with the same URL without it. Open both to check. A learned role is a summary: each URL is still judged by what it holds. A role that you give holds for every URL of that kind, now and after later crawls: if you say that a parameter sorts or does nothing, every URL with it is excluded.";

export default definePage({
  permission: "site.view",
  render: ({ site }) => (
    <Screen
      title="Clean-up Parameters"
      help={HELP}
      actions={<Link href={sitePath(site.id, "/cleanup")}>Back to Clean-up</Link>}
    >
      {!site.settings.cleanup.enabled && <OffNotice siteId={site.id} />}
      <CheckProgress siteId={site.id} />
      <Deferred>
        <ParameterTable site={site} />
      </Deferred>
    </Screen>
  ),
});
