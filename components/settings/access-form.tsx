import type { ReactNode } from "react";
import { CheckboxField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { describeAccess } from "@/lib/sites/edit";
import type { Site } from "@/lib/sites/site";
import { accessRevision } from "@/lib/web/form-revisions";
import { saveAccessSettings } from "./access-actions";

export function AccessForm({ site }: { site: Site }): ReactNode {
  const { user, hasPassword, headers } = describeAccess(site);
  const revision = accessRevision(site);
  return (
    <Form action={saveAccessSettings} revision={revision} values={{ siteId: site.id }} label="Access" reset>
      <TextField
        name="user"
        label="User name"
        defaultValue={user}
        description="For the browser's own password prompt (basic auth). Clear it to remove the password too."
      />
      <TextField
        name="password"
        type="password"
        label="Password"
        description={hasPassword && "One is stored. Leave this empty to keep it."}
      />
      <TextareaField
        name="headers"
        label="Headers"
        rows={3}
        spellCheck={false}
        defaultValue={headers}
        description="One a line, as Name: value. A stored one shows only its name: leave the line to keep it, or delete the line."
      />
      <TextField
        name="expires"
        type="date"
        label="Expires on"
        defaultValue={revision.expires}
        description="If the password or header runs out, Mapwright warns you two weeks before."
      />
      <CheckboxField
        name="allowPrivate"
        label="Private address"
        defaultChecked={site.allowPrivate}
        description={`Lets ${new URL(site.url).host} be on this server or its private network.`}
      >
        Allow a private address
      </CheckboxField>
    </Form>
  );
}
