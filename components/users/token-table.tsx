import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Time } from "@/components/admin/time";
import type { TokenRow } from "@/lib/store/accounts/tokens";
import { removeToken } from "./token-actions";

const COLUMNS: Column<TokenRow>[] = [
  { key: "name", label: "Name", cell: ({ name }) => <strong>{name}</strong> },
  { key: "ending", label: "Ends in", cell: ({ ending }) => <code>{ending}</code> },
  { key: "owner", label: "Acts as", cell: ({ owner }) => owner },
  { key: "created", label: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
  { key: "used", label: "Last used", cell: ({ usedAt }) => <Time at={usedAt} fallback="Never" /> },
];

export function TokenTable({ tokens, empty }: { tokens: TokenRow[]; empty: string }): ReactNode {
  return (
    <ListTable
      label="Tokens"
      columns={COLUMNS}
      rows={tokens}
      rowId={({ id }) => id}
      empty={empty}
      rowActions={({ id, name }) => (
        <ActionButton
          danger
          action={removeToken}
          values={{ id }}
          confirm={{
            title: `Revoke “${name}”?`,
            message: "Whatever uses it stops working at once.",
            label: "Revoke",
          }}
        >
          Revoke
        </ActionButton>
      )}
    />
  );
}
