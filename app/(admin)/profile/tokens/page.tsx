import { ActionButton } from "@/components/admin/action-button";
import { type Column, ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { Time } from "@/components/admin/time";
import { removeToken } from "@/components/users/token-actions";
import { TokenForm } from "@/components/users/token-form";
import { listTokens, type TokenRow } from "@/lib/auth/tokens";
import { definePage } from "@/lib/web/page";

const HELP = `A token lets a program work with Mapwright in your name, with your role and on your sites. Make one for each
program, so that you can revoke it alone. A new password revokes all of yours. Administrators see everybody's.`;

const COLUMNS: Column<TokenRow>[] = [
  { key: "name", label: "Name", cell: ({ name }) => <strong>{name}</strong> },
  { key: "ending", label: "Ends in", cell: ({ ending }) => <code>{ending}</code> },
  { key: "owner", label: "Acts as", cell: ({ owner }) => owner },
  { key: "created", label: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
  { key: "used", label: "Last used", cell: ({ usedAt }) => <Time at={usedAt} fallback="Never" /> },
];

export default definePage({
  permission: "signed-in",
  render: ({ user }) => (
    <Screen title="API Tokens" help={HELP}>
      <p>
        A token lets a program do through the REST API what you can do here. Programmers will want the{" "}
        <a href="/api/v1/openapi.json">OpenAPI document</a>.
      </p>
      <TokenForm />
      <ListTable
        label="Tokens"
        columns={COLUMNS}
        rows={listTokens(user)}
        rowId={({ id }) => id}
        empty="No tokens yet. Create one above."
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
    </Screen>
  ),
});
