import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { type Column, ListTable } from "@/components/admin/list-table";
import styles from "@/components/urls/urls.module.css";
import { Path } from "@/components/urls/verdict";
import { formatCount } from "@/lib/base/words";
import type { RuleAnalysis, Suggestion } from "@/lib/pages/rules/analysis";
import { requestRuleChange } from "./actions";

export async function Suggestions({
  siteId,
  analysis,
}: {
  siteId: number;
  analysis: Promise<RuleAnalysis>;
}): Promise<ReactNode> {
  const { suggestions } = await analysis;
  if (suggestions.length === 0) return null;
  const columns: Column<Suggestion>[] = [
    {
      key: "pattern",
      label: "Pattern",
      cell: ({ pattern, why, example }) => (
        <>
          <strong>{pattern}</strong>
          <small className={styles.aside}>
            {why} For example: <Path path={example} />
          </small>
        </>
      ),
    },
    { key: "count", label: "In sitemap", numeric: true, cell: ({ count }) => formatCount(count) },
    {
      key: "add",
      label: "Add",
      cell: ({ pattern }) => (
        <ActionButton
          action={requestRuleChange}
          values={{ siteId, pattern, change: "exclude" }}
          aria-label={`Exclude ${pattern}`}
        >
          Exclude
        </ActionButton>
      ),
    },
  ];
  return (
    <>
      <h2>Suggested rules</h2>
      <ListTable
        label="Suggested rules"
        columns={columns}
        rows={suggestions}
        rowId={({ pattern }) => pattern}
        empty=""
      />
    </>
  );
}
