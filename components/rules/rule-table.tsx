import { type ReactNode, Suspense } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { type Column, ListTable } from "@/components/admin/list-table";
import styles from "@/components/urls/urls.module.css";
import { Path } from "@/components/urls/verdict";
import { formatCount } from "@/lib/base/words";
import { describeConditions, hasConditions } from "@/lib/listing/conditions";
import type { StoredRule } from "@/lib/listing/rule-fields";
import type { RuleAnalysis } from "@/lib/pages/rules/analysis";
import { ruleRevision } from "@/lib/web/form-revisions";
import { requestRuleChange } from "./actions";
import { ACTION_LABELS } from "./labels";
import { RuleForm } from "./rule-form";

async function MatchCount({ analysis, index }: { analysis: Promise<RuleAnalysis>; index: number }): Promise<ReactNode> {
  const { matches = 0, overruled = 0 } = (await analysis).counts[index] ?? {};
  return (
    <>
      {formatCount(matches)}
      {overruled > 0 && <small className={styles.aside}>{formatCount(overruled)} decided above</small>}
    </>
  );
}

function ActionCell({ action, changefreq, priority, note }: StoredRule): ReactNode {
  const hints = [
    changefreq && `Frequency: ${changefreq}`,
    priority !== null && `Priority: ${priority}`,
    note && `Note: ${note}`,
  ];
  return (
    <>
      {ACTION_LABELS[action]}
      {hints.filter(Boolean).map((hint) => (
        <small key={String(hint)} className={styles.aside}>
          {hint}
        </small>
      ))}
    </>
  );
}

interface RuleTableProps {
  siteId: number;
  rules: StoredRule[];
  window: { skip: number; take: number };
  /** Counting takes a moment on a large site, so the table is shown first. */
  analysis: Promise<RuleAnalysis>;
  mayEdit: boolean;
}

export function RuleTable({ siteId, rules, window: { skip, take }, analysis, mayEdit }: RuleTableProps): ReactNode {
  const columns: Column<StoredRule>[] = [
    {
      key: "pattern",
      label: "Pattern",
      width: "50%",
      cell: (rule) => (
        <>
          <strong>
            {rules.indexOf(rule) + 1}. <Path path={rule.pattern} />
          </strong>
          {hasConditions(rule.conditions) && (
            <small className={styles.aside}>Only if: {describeConditions(rule.conditions)}</small>
          )}
        </>
      ),
    },
    { key: "action", label: "Action", cell: ActionCell },
    {
      key: "matches",
      label: "Matches",
      numeric: true,
      cell: (rule) => (
        <Suspense fallback="Counting…">
          <MatchCount analysis={analysis} index={rules.indexOf(rule)} />
        </Suspense>
      ),
    },
  ];
  const rowActions = (rule: StoredRule): ReactNode => {
    const values = { siteId, id: rule.id };
    return (
      <>
        {rule !== rules[0] && (
          <ActionButton action={requestRuleChange} values={{ ...values, change: "up" }}>
            Move Up
          </ActionButton>
        )}
        {rule !== rules.at(-1) && (
          <ActionButton action={requestRuleChange} values={{ ...values, change: "down" }}>
            Move Down
          </ActionButton>
        )}
        <ActionButton danger action={requestRuleChange} values={{ ...values, change: "delete" }}>
          Delete
        </ActionButton>
      </>
    );
  };
  const quickEdit = (rule: StoredRule): ReactNode => <RuleForm siteId={siteId} rule={ruleRevision(rule)} />;
  return (
    <ListTable
      label="Rules"
      columns={columns}
      rows={rules.slice(skip, skip + take)}
      total={rules.length > take ? rules.length : undefined}
      rowId={({ id }) => id}
      {...(mayEdit && { rowActions, quickEdit })}
      empty="There are no rules yet. One such as /tag/* excludes a whole family of URLs, future ones too."
    />
  );
}
