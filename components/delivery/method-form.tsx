"use client";

import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CheckboxField, ChoiceField, FormRow } from "@/components/admin/fields";
import { Advanced } from "@/components/admin/fold";
import { Form, SubmitButton } from "@/components/admin/form";
import type { DeliveryField } from "@/lib/deliver/fields";
import { DELIVERY_KINDS, type DeliveryKind, describeDelivery, hasServer } from "@/lib/deliver/kinds";
import type { DeliveryRecommendation } from "@/lib/deliver/recommendation";
import type { DeliverySetup } from "@/lib/deliver/setup";
import type { Revision } from "@/lib/web/revision";
import { forgetKey, saveDelivery } from "./actions";
import styles from "./delivery.module.css";
import { MethodField } from "./method-fields";

const OPTIONS = Object.entries(DELIVERY_KINDS).map(([value, { label, description }]) => ({
  value,
  label,
  description,
}));

interface MethodFormProps {
  siteId: number;
  root: string;
  saved: DeliverySetup;
  revision: Revision;
  /** Selected at first, in place of the saved method. */
  recommended?: DeliveryRecommendation;
}

export function MethodForm({ siteId, root, saved, revision, recommended }: MethodFormProps): ReactNode {
  const firstKind = recommended?.kind ?? saved.method.kind;
  // Until the editor picks, these follow the saved delivery, as the other fields do.
  const [kind = firstKind, setKind] = useState<DeliveryKind>();
  const [allowPrivate = saved.allowPrivate, setAllowPrivate] = useState<boolean>();
  const isSaved = kind === saved.method.kind;
  const description = describeDelivery({ kind });
  const values: Record<string, string | number | boolean> = isSaved ? saved.method : { url: recommended?.url ?? "" };
  // The tick belongs to one host and port, so it goes when they change.
  const untick = (): void => setAllowPrivate(false);
  const fields = Object.entries(description.fields);
  const advanced = fields.filter(([, field]) => field.advanced);
  const control = ([name, field]: [string, DeliveryField]): ReactNode => (
    <MethodField
      key={`${kind} ${name}`}
      name={name}
      field={field}
      root={root}
      saved={values[name]}
      hasSecret={isSaved && saved.hasSecret}
      onServerChange={untick}
    />
  );
  return (
    <Form
      action={saveDelivery}
      revision={revision}
      values={{ siteId }}
      buttons={
        description.abilities.uploads && (
          <SubmitButton name="test" value="on">
            Test Connection
          </SubmitButton>
        )
      }
    >
      <ChoiceField
        name="method.kind"
        label="Method"
        options={OPTIONS}
        defaultValue={firstKind}
        onChange={(value) => {
          setKind(value as DeliveryKind);
          untick();
        }}
      />
      {fields.filter(([, { advanced }]) => !advanced).map(control)}
      {hasServer(description) && (
        <CheckboxField
          name="allowPrivate"
          label="Private address"
          checked={allowPrivate}
          onChange={(event) => setAllowPrivate(event.target.checked)}
          description="Only for a server on this machine or its private network."
        >
          Allow a private address
        </CheckboxField>
      )}
      {advanced.length > 0 && (
        <Advanced key={kind} open={advanced.some(([name]) => values[name])}>
          {advanced.map(control)}
        </Advanced>
      )}
      {isSaved && saved.hostKey && (
        <FormRow label="Server's key">
          <code className={styles.paths}>{saved.hostKey}</code>{" "}
          <ActionButton
            look="link"
            danger
            action={forgetKey}
            values={{ siteId }}
            confirm={{
              title: "Forget the server's key?",
              message:
                "Mapwright will send its login to whichever server answers next. Do this only if you know why the key changed.",
              label: "Forget Key",
            }}
          >
            Forget the server's key
          </ActionButton>
        </FormRow>
      )}
    </Form>
  );
}
