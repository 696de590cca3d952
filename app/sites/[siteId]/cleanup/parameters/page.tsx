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
      <p>A URL leaves the sitemap if one of its parameters only sorts, filters or restyles a page, or does nothing.</p>
      <ParameterTable site={site} />
    </Screen>
  ),
});
