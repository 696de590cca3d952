import * as z from "zod";
import { Link } from "@/components/admin/link";
import { Panel, Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { AccountForm } from "@/components/submit/account-form";
import { addAccountForSite } from "@/components/submit/engine-actions";
import { PropertyPicker } from "@/components/submit/property-picker";
import { sitePath } from "@/lib/base/paths";
import { listCredentials } from "@/lib/submit/accounts/credentials";
import { ACCOUNT_KINDS, ENGINES } from "@/lib/submit/engines/kinds";
import { definePage } from "@/lib/web/page";

const HELP =
  "First give Mapwright an account at the engine, then pick this site from that account's own list. One account can serve many sites.";

export default definePage({
  permission: "credentials.edit",
  params: z.object({ kind: z.enum(ACCOUNT_KINDS) }),
  search: z.object({ account: z.int().optional() }),
  async render({ site, params: { kind }, search }) {
    const accounts = (await listCredentials()).filter((account) => account.kind === kind);
    const chosen = accounts.find(({ id }) => id === search.account);
    return (
      <Screen title={`Set Up ${ENGINES[kind].label}`} help={HELP}>
        {chosen ? (
          <Panel title="Step 2 of 2: pick the property">
            <PropertyPicker site={site} account={chosen} />
          </Panel>
        ) : (
          <>
            {accounts.length > 0 && (
              <Panel title="Step 1 of 2: pick an account">
                <Toolbar>
                  {accounts.map(({ id, name }) => (
                    <Link key={id} look="button" href={sitePath(site.id, `/submit/${kind}`, { account: id })}>
                      Use {name}
                    </Link>
                  ))}
                </Toolbar>
              </Panel>
            )}
            <Panel title={accounts.length > 0 ? "Or add another" : "Step 1 of 2: add an account"}>
              <AccountForm kind={kind} action={addAccountForSite} values={{ siteId: site.id }} />
            </Panel>
          </>
        )}
      </Screen>
    );
  },
});
