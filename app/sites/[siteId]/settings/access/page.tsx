import { CheckboxField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Screen } from "@/components/admin/screen";
import { describeAccess } from "@/lib/sites/edit";
import { accessRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";
import { saveAccessSettings } from "./actions";

const HELP =
  "For a site behind a password prompt or a firewall. What you enter is stored encrypted, is never shown again, and is sent only to this site's own host and port.";

export default definePage({
  permission: "credentials.edit",
  render({ site }) {
    const { user, hasPassword, headers } = describeAccess(site);
    const revision = accessRevision(site);
    return (
      <Screen title="Access Settings" help={HELP}>
        <Form action={saveAccessSettings} revision={revision} values={{ siteId: site.id }} reset>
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
      </Screen>
    );
  },
});
