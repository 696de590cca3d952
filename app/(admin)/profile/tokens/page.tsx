import { Screen } from "@/components/admin/screen";
import { TokenForm } from "@/components/users/token-form";
import { TokenTable } from "@/components/users/token-table";
import { listTokens } from "@/lib/auth/tokens";
import { definePage } from "@/lib/web/page";

const HELP = `A token lets a program work with Mapwright in your name, with your role and on your sites. Make one for each
program, so that you can revoke it alone. It needs no two-factor code. A new password revokes all of yours.
Administrators see everybody's.`;

export default definePage({
  permission: "signed-in",
  render: async ({ user }) => (
    <Screen title="API Tokens" help={HELP}>
      <p>
        A token lets a program do through the REST API what you can do here. Programmers will want the{" "}
        <a href="/api/v1/openapi.json">OpenAPI document</a>.
      </p>
      <TokenForm />
      <TokenTable tokens={await listTokens(user)} empty="No tokens yet. Create one above." />
    </Screen>
  ),
});
