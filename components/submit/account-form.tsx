import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import type { AccountKind } from "@/lib/submit/engines/kinds";
import type { Action, Values } from "@/lib/web/action";
import styles from "./submit.module.css";

const STEPS: Record<AccountKind, ReactNode> = {
  google: (
    <>
      <li>
        In <ExternalLink href="https://console.cloud.google.com/">Google Cloud</ExternalLink>, pick or make a project,
        and enable the “Google Search Console API”.
      </li>
      <li>Under IAM &amp; Admin, make a service account. Under its Keys, add a JSON key, which downloads as a file.</li>
      <li>
        In <ExternalLink href="https://search.google.com/search-console">Search Console</ExternalLink>, under Settings,
        Users and permissions, add the service account's e-mail address to each site as a Full user.
      </li>
    </>
  ),
  bing: (
    <>
      <li>
        In <ExternalLink href="https://www.bing.com/webmasters">Bing Webmaster Tools</ExternalLink>, add and verify each
        site.
      </li>
      <li>Under Settings, API access, make an API key and copy it.</li>
    </>
  ),
  yandex: (
    <>
      <li>
        In <ExternalLink href="https://webmaster.yandex.com/">Yandex Webmaster</ExternalLink>, add and verify each site.
      </li>
      <li>
        At <ExternalLink href="https://oauth.yandex.com/">Yandex OAuth</ExternalLink>, make an app with the permissions{" "}
        <code>webmaster:hostinfo</code> and <code>webmaster:verify</code>.
      </li>
      <li>Get a token for that app, and copy it.</li>
    </>
  ),
};

const KEPT_SAFE = "It is stored encrypted, and never shown again.";

interface AccountFormProps {
  kind: AccountKind;
  action: Action;
  values?: Values;
  /** It takes a new key for an account that is there already. */
  replacing?: boolean;
}

export function AccountForm({ kind, action, values, replacing }: AccountFormProps): ReactNode {
  return (
    <>
      <ol className={styles.steps}>{STEPS[kind]}</ol>
      <Form action={action} values={{ ...values, kind }} submit={replacing ? "Save Key" : "Add Account"} reset>
        {kind === "google" ? (
          <>
            <TextField
              name="file"
              label="Key file"
              type="file"
              accept=".json,application/json"
              description={KEPT_SAFE}
            />
            <TextareaField name="secret" label="Or its text" rows={3} spellCheck={false} />
          </>
        ) : (
          <TextField
            name="secret"
            label={kind === "bing" ? "API key" : "Token"}
            type="password"
            description={KEPT_SAFE}
          />
        )}
        {!replacing && <TextField name="name" label="Name" description="Optional. It tells several accounts apart." />}
      </Form>
    </>
  );
}
