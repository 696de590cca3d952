import * as z from "zod";
import { Fold } from "@/components/admin/fold";
import { Link } from "@/components/admin/link";
import { Panel, Tabs } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { addAccount, replaceKey } from "@/components/submit/account-actions";
import { AccountForm } from "@/components/submit/account-form";
import { AccountTable } from "@/components/submit/account-table";
import { ServiceAddresses } from "@/components/submit/service-addresses";
import { listCredentials } from "@/lib/submit/accounts/credentials";
import { ACCOUNT_KINDS, ENGINES } from "@/lib/submit/engines/kinds";
import { accountKeyRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";

const HELP =
  "An account at Google, Bing or Yandex is entered once here, and linked to each site under that site's Submit to Engines. Keys are stored encrypted, and go only to the server that they were entered for.";

export default definePage({
  permission: "settings.manage",
  search: z.object({ add: z.enum(ACCOUNT_KINDS).default("google"), replace: z.int().optional() }),
  async render({ search }) {
    const accounts = await listCredentials();
    const replaced = accounts.find(({ id }) => id === search.replace);
    const tabs = ACCOUNT_KINDS.map((kind) => ({
      label: ENGINES[kind].label,
      href: `/settings/engines?add=${kind}` as const,
      current: kind === search.add,
    }));
    return (
      <Screen title="Search Engines" help={HELP}>
        <h2>Accounts</h2>
        <AccountTable accounts={accounts} />
        {replaced ? (
          <Panel title={`New key for “${replaced.name}”`} aside={<Link href="/settings/engines">Cancel</Link>}>
            <AccountForm
              kind={replaced.kind}
              action={replaceKey}
              values={{ id: replaced.id }}
              replacing={await accountKeyRevision(replaced.id)}
            />
          </Panel>
        ) : (
          <>
            <h2>Add an account</h2>
            <Tabs label="Engine of the new account" items={tabs} />
            <AccountForm key={search.add} kind={search.add} action={addAccount} />
          </>
        )}
        <Fold name="endpoints" title="Advanced" hint="The engines' API endpoints">
          <p>
            Leave these empty unless you reach an engine through a relay, or test against a stand-in. Changing a host or
            port clears the keys that belong to it.
          </p>
          <ServiceAddresses />
        </Fold>
      </Screen>
    );
  },
});
