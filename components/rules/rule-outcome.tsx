import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { EmptyState, Toolbar } from "@/components/admin/panel";
import { PreviewSummary, PreviewTable } from "@/components/preview/preview";
import { isAppError } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import { withConditions } from "@/lib/listing/conditions";
import { previewRule } from "@/lib/pages/rules/preview";
import { type RuleRequest, ruleChangeOf } from "@/lib/pages/rules/requests";
import type { Site } from "@/lib/sites/site";
import { displayPattern } from "@/lib/urls/patterns";
import { applyRulePreview } from "./actions";

const TITLES: Record<RuleRequest["change"], (rule: string) => string> = {
  exclude: (rule) => `Exclude “${rule}”`,
  delete: (rule) => `Delete the rule “${rule}”`,
  up: (rule) => `Move the rule “${rule}” up`,
  down: (rule) => `Move the rule “${rule}” down`,
};

/** What a change to the rules would do, and the button that does it. */
export async function RuleOutcome({ site, request }: { site: Site; request: RuleRequest }): Promise<ReactNode> {
  const back = sitePath(site.id, "/rules");
  try {
    const preview = await previewRule(site, ruleChangeOf(site, request));
    const { pattern, conditions } = preview.rule;
    return (
      <>
        <h2>{TITLES[request.change](withConditions(displayPattern(pattern), conditions))}</h2>
        <PreviewSummary preview={preview}>
          <Toolbar>
            <ActionButton
              look="primary"
              action={applyRulePreview}
              values={{ siteId: site.id, ...request, approval: preview.approval }}
            >
              Apply
            </ActionButton>
            <Link href={back}>Cancel</Link>
          </Toolbar>
        </PreviewSummary>
        <PreviewTable siteId={site.id} preview={preview} />
      </>
    );
  } catch (error) {
    if (!isAppError(error, "no-such-rule") && !isAppError(error, "bad-rule")) throw error;
    return (
      <EmptyState title="There is nothing to change">
        <p>
          {error.problem.message} <Link href={back}>Back to Rules</Link>
        </p>
      </EmptyState>
    );
  }
}
