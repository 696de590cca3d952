import type { ReactNode } from "react";
import { CheckboxField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { serviceEndpoint } from "@/lib/submit/engines/endpoints";
import { ENGINES, SERVICE_KINDS, type ServiceKind } from "@/lib/submit/engines/kinds";
import { serviceAddressesRevision } from "@/lib/web/form-revisions";
import { saveAddresses } from "./account-actions";
import styles from "./submit.module.css";

function AddressFields({ kind }: { kind: ServiceKind }): ReactNode {
  const { address, allowPrivate } = serviceEndpoint(kind);
  const { label, defaultAddress: usual, defaultAddressNote } = ENGINES[kind];
  return (
    <>
      <TextField
        name={`${kind}.address`}
        label={label}
        inputMode="url"
        placeholder={usual}
        defaultValue={address === usual ? "" : address}
        description={defaultAddressNote}
      />
      <div className={styles.tick}>
        <CheckboxField name={`${kind}.allowPrivate`} label="" defaultChecked={allowPrivate}>
          Allow a private address<span className="visually-hidden"> for {label}</span>
        </CheckboxField>
      </div>
    </>
  );
}

export function ServiceAddresses(): ReactNode {
  return (
    <Form action={saveAddresses} revision={serviceAddressesRevision()} label="API endpoints">
      {SERVICE_KINDS.map((kind) => (
        <AddressFields key={kind} kind={kind} />
      ))}
    </Form>
  );
}
