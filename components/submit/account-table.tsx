import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { formatCount, plural } from "@/lib/base/words";
import type { Credential } from "@/lib/submit/accounts/credentials";
import { ENGINES } from "@/lib/submit/engines/kinds";
import { removeAccount, testAccount } from "./account-actions";

const COLUMNS: Column<Credential>[] = [
  {
    key: "name",
    label: "Account",
    width: "45%",
    cell: ({ name, account }) => (
      <>
        <strong>{name}</strong> {account !== name && <small>{account}</small>}
      </>
    ),
  },
  { key: "engine", label: "Engine", cell: ({ kind }) => ENGINES[kind].label },
  { key: "key", label: "Key", cell: ({ hasSecret }) => (hasSecret ? "Stored" : <Badge tone="error">Missing</Badge>) },
  { key: "sites", label: "Sites", numeric: true, cell: ({ sites }) => formatCount(sites) },
];

function actions({ id, name, sites }: Credential): ReactNode {
  const message = `Its key is deleted.${sites > 0 ? ` ${plural(sites, "site")} will stop submitting through it.` : ""}`;
  return (
    <>
      <ActionButton action={testAccount} values={{ id }}>
        Test Connection
      </ActionButton>
      <Link href={`/settings/engines?replace=${id}`}>New key</Link>
      <ActionButton
        danger
        action={removeAccount}
        values={{ id }}
        confirm={{ title: `Remove “${name}”?`, message, label: "Remove" }}
      >
        Remove
      </ActionButton>
    </>
  );
}

export function AccountTable({ accounts }: { accounts: Credential[] }): ReactNode {
  return (
    <ListTable
      label="Accounts"
      columns={COLUMNS}
      rows={accounts}
      rowId={({ id }) => id}
      rowActions={actions}
      empty="No accounts yet. Add one below, then link it to a site under that site's Submit to Engines."
    />
  );
}
