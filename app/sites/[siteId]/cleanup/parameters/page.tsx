import { Deferred } from "@/components/admin/deferred";
import { Screen } from "@/components/admin/screen";
import { OffNotice } from "@/components/cleanup/offer";
import { ParameterTable } from "@/components/cleanup/parameter-table";
import { CheckProgress } from "@/components/urls/check-progress";
import { definePage } from "@/lib/web/page";

const HELP =
  "Clean-up learns a parameter’s role by comparing a URL that has it with the same URL without it. Open both to check. A role that you give holds for every URL of that kind, now and after later crawls.";

export default definePage({
  permission: "site.view",
  render: ({ site }) => (
    <Screen title="Clean-up Parameters" help={HELP}>
      {!site.settings.cleanup.enabled && <OffNotice siteId={site.id} />}
      <CheckProgress siteId={site.id} />
      <p>
        A learned role is a summary: each URL is judged by what it holds, and stays if it is a page of its own. If you
        say that a parameter sorts or does nothing, every URL with it leaves the sitemap.
      </p>
      <Deferred>
        <ParameterTable site={site} />
      </Deferred>
    </Screen>
  ),
});
