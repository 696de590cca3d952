import type { ReactNode } from "react";
import { ChoiceField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Toolbar } from "@/components/admin/panel";
import { isAppError } from "@/lib/base/errors";
import { sitePath } from "@/lib/base/paths";
import type { Site } from "@/lib/sites/site";
import { propertiesFor } from "@/lib/submit/accounts/account-sites";
import type { Credential } from "@/lib/submit/accounts/credentials";
import { accountLinkRevision } from "@/lib/web/form-revisions";
import { linkAccount } from "./engine-actions";

/** Asks the account for its own list of sites. */
export async function PropertyPicker({ site, account }: { site: Site; account: Credential }): Promise<ReactNode> {
  const here = sitePath(site.id, `/submit/${account.kind}`);
  const found = await propertiesFor(site, account.id).catch((error: unknown) => {
    if (isAppError(error)) return error.problem;
    throw error;
  });
  const back = <Link href={here}>Use another account</Link>;
  if (!Array.isArray(found)) {
    return (
      <>
        <Notice problem={found.retry ? { ...found, remedy: "Try again in a moment." } : found}>
          {account.account && <p>The service account's e-mail address is {account.account}</p>}
        </Notice>
        <Toolbar>
          <a data-look="button" href={sitePath(site.id, `/submit/${account.kind}`, { account: account.id })}>
            Try Again
          </a>
          <Link href={`/settings/engines?replace=${account.id}`}>Enter a new key</Link>
          {back}
        </Toolbar>
      </>
    );
  }
  const options = found.map(({ id, covers, blocker }) => ({
    value: id,
    label: id.startsWith("sc-domain:") ? `${covers} (the whole domain)` : covers,
    description: blocker,
    disabled: blocker !== undefined,
  }));
  return (
    <Form
      action={linkAccount}
      revision={accountLinkRevision(site.id, account.kind)}
      values={{ siteId: site.id, credentialId: account.id }}
      submit="Turn On"
      buttons={back}
    >
      <p>The account “{account.name}” works. Pick the property for this site.</p>
      <ChoiceField
        name="property"
        label="Property"
        options={options}
        defaultValue={options.find((o) => !o.disabled)?.value}
      />
    </Form>
  );
}
