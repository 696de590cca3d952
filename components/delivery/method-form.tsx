"use client";

import { type ReactNode, useState } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { CheckboxField, ChoiceField, FormRow } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { METHOD_LABELS, type MethodKind } from "@/lib/deliver/method";
import type { DeliverySetup } from "@/lib/deliver/setup";
import { forgetKey, saveDelivery, testDelivery } from "./actions";
import styles from "./delivery.module.css";
import { MethodFields } from "./method-fields";

const DESCRIPTIONS: Record<MethodKind, string> = {
  served: "Nothing to upload. The site needs a line in robots.txt, the WordPress plugin or a snippet.",
  folder: "For a site whose web root is on the same machine as Mapwright.",
  sftp: "Uploads over SSH. Most hosting plans offer it.",
  ftps: "FTP with encryption. Plain FTP is not offered.",
  s3: "Amazon S3, Cloudflare R2, Backblaze B2, DigitalOcean Spaces and the like.",
  zip: "Download the files after each publication, and upload them yourself.",
  own: "For hosts that take no files, such as Shopify. Exclusions don't change it, and IndexNow is unavailable.",
};

const OPTIONS = Object.entries(DESCRIPTIONS).map(([value, description]) => ({
  value,
  label: METHOD_LABELS[value as MethodKind],
  description,
}));

export function MethodForm({ siteId, root, saved }: { siteId: number; root: string; saved: DeliverySetup }): ReactNode {
  const [kind, setKind] = useState<MethodKind>(saved.method.kind);
  const [allowPrivate, setAllowPrivate] = useState(saved.allowPrivate);
  const isSaved = kind === saved.method.kind;
  // The tick belongs to one host and port, so it goes when they change.
  const untick = (): void => setAllowPrivate(false);
  return (
    <Form
      action={saveDelivery}
      values={{ siteId }}
      buttons={
        isSaved &&
        saved.place && (
          <ActionButton action={testDelivery} values={{ siteId }}>
            Test Connection
          </ActionButton>
        )
      }
    >
      <ChoiceField
        name="method.kind"
        label="Method"
        options={OPTIONS}
        defaultValue={saved.method.kind}
        onChange={(value) => {
          setKind(value as MethodKind);
          untick();
        }}
      />
      <MethodFields
        key={kind}
        kind={kind}
        root={root}
        saved={isSaved ? saved.method : {}}
        hasSecret={isSaved && saved.hasSecret}
        onServerChange={untick}
      />
      {["sftp", "ftps", "s3"].includes(kind) && (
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
