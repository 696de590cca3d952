import type { ReactNode } from "react";
import { ExternalLink } from "@/components/admin/external";
import { TextareaField, TextField } from "@/components/admin/fields";
import { Advanced } from "@/components/admin/fold";
import { Form } from "@/components/admin/form";
import { type AccountKind, ENGINES } from "@/lib/submit/engines/kinds";
import type { Action, Values } from "@/lib/web/action";
import type { Revision } from "@/lib/web/revision";
import styles from "./submit.module.css";

const KEPT_SAFE = "It is stored encrypted, and never shown again.";

interface AccountFormProps {
  kind: AccountKind;
  action: Action;
  values?: Values;
  /** The revision of the account that it takes a new key for. */
  replacing?: Revision;
}

export function AccountForm({ kind, action, values, replacing }: AccountFormProps): ReactNode {
  const { steps, secretLabel, secretIsFile } = ENGINES[kind].account;
  return (
    <>
      <ol className={styles.steps}>
        {steps.map(({ where, text }) => (
          <li key={text}>
            {where && (
              <>
                In <ExternalLink href={where.href}>{where.label}</ExternalLink>,{" "}
              </>
            )}
            {text}
          </li>
        ))}
      </ol>
      <Form
        action={action}
        revision={replacing}
        values={{ ...values, kind }}
        submit={replacing ? "Save Key" : "Add Account"}
        reset
      >
        {secretIsFile ? (
          <TextField
            name="file"
            label={secretLabel}
            type="file"
            accept=".json,application/json"
            description={KEPT_SAFE}
          />
        ) : (
          <TextField name="secret" label={secretLabel} type="password" description={KEPT_SAFE} />
        )}
        {(secretIsFile || !replacing) && (
          <Advanced>
            {secretIsFile && <TextareaField name="secret" label="Or the key's text" rows={3} spellCheck={false} />}
            {!replacing && <TextField name="name" label="Name" description="It tells several accounts apart." />}
          </Advanced>
        )}
      </Form>
    </>
  );
}
