import { Suspense } from "react";
import { Columns, Panel } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { RuleForm } from "@/components/rules/rule-form";
import { RuleTable } from "@/components/rules/rule-table";
import { Suggestions } from "@/components/rules/suggestions";
import { can } from "@/lib/auth/permissions";
import { STILL_IN_SEARCH } from "@/lib/pages/edit-result";
import { analyzeRules } from "@/lib/pages/rules/analysis";
import { listRules } from "@/lib/store/rules";
import { definePage } from "@/lib/web/page";

const help = (
  <>
    <p>
      Rules are read from the top. A rule applies to every URL that its pattern matches, now and after later crawls. In
      a pattern, * stands for any run of characters: /tag/* is all that is under /tag/, and *?print=* is every URL whose
      first parameter is print.
    </p>
    <p>
      Conditions narrow a rule by a parameter, or by the page’s language, type, availability, depth or word count. What
      is not known of a page matches nothing.
    </p>
    <p>
      An Include rule makes an exception to the rules below it; it cannot include what the site itself forbids. A choice
      made for one URL overrides every rule. {STILL_IN_SEARCH}
    </p>
  </>
);

export default definePage({
  permission: "site.view",
  async render({ site, user, list }) {
    const rules = await listRules(site.id);
    const mayEdit = can(user, "urls.edit");
    const analysis = analyzeRules(site.id, rules);
    return (
      <Screen title="Rules" help={help}>
        {rules.length > 1 && <p>The first rule that matches a URL decides it.</p>}
        <Columns sidebar={mayEdit ? "right" : undefined}>
          <div>
            <RuleTable siteId={site.id} rules={rules} window={list} analysis={analysis} mayEdit={mayEdit} />
            <Suspense>{mayEdit && <Suggestions siteId={site.id} analysis={analysis} />}</Suspense>
          </div>
          {mayEdit && (
            <Panel title="Add a rule">
              <RuleForm siteId={site.id} />
            </Panel>
          )}
        </Columns>
      </Screen>
    );
  },
});
