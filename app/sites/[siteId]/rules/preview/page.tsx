import { Deferred } from "@/components/admin/deferred";
import { Screen } from "@/components/admin/screen";
import { RuleOutcome } from "@/components/rules/rule-outcome";
import { ruleRequest } from "@/lib/pages/rules/requests";
import { definePage } from "@/lib/web/page";

const HELP =
  "Every URL of the site was judged as if you had made this change. If the outcome is another by the time you apply it, you are shown the new one.";

export default definePage({
  permission: "urls.edit",
  search: ruleRequest,
  render: ({ site, search }) => (
    <Screen title="Rule Preview" help={HELP}>
      <Deferred>
        <RuleOutcome site={site} request={search} />
      </Deferred>
    </Screen>
  ),
});
