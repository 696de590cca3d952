import { ActionButton } from "@/components/admin/action-button";
import { CheckboxField, SelectField, TextareaField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Notice } from "@/components/admin/notice";
import { Screen } from "@/components/admin/screen";
import { MailServerFields } from "@/components/sites/mail-server-fields";
import { MAIL_SERVER, readMailSettings } from "@/lib/alerts/mail";
import { appAddress, configuredAddress } from "@/lib/settings/app-settings";
import { statusOf } from "@/lib/store/statuses";
import { mailRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";
import { saveMail, sendTestMail } from "./actions";

const HELP = `Invitations, password links, alerts and the weekly digest go through this mail server. Your mail provider lists its
values under “SMTP”. A site that names its own recipients uses those instead of the default ones. The digest goes out on
Monday morning in each user's time zone, and anybody can turn theirs off under Profile.`;

export default definePage({
  permission: "settings.manage",
  render() {
    const mail = readMailSettings();
    const { problem } = statusOf(MAIL_SERVER);
    const test = mail.host !== "" && <ActionButton action={sendTestMail}>Send a Test Message</ActionButton>;
    return (
      <Screen title="E-mail Settings" help={HELP}>
        {problem && <Notice problem={{ ...problem, message: `The last message was not sent. ${problem.message}` }} />}
        {mail.host !== "" && !configuredAddress() && (
          <Notice tone="warning">
            <p>
              Links in e-mail lead to {appAddress()}. <Link href="/settings">Set the public URL</Link> so that they open
              on other computers.
            </p>
          </Notice>
        )}
        <Form action={saveMail} revision={mailRevision()} buttons={test}>
          <MailServerFields host={mail.host} port={mail.port} allowPrivate={mail.allowPrivate} />
          <SelectField
            name="security"
            label="Encryption"
            defaultValue={mail.security}
            options={[
              { value: "starttls", label: "STARTTLS (usually port 587)" },
              { value: "tls", label: "TLS (usually port 465)" },
              { value: "none", label: "None" },
            ]}
          />
          <TextField name="user" label="User name" defaultValue={mail.user} />
          <TextField
            name="password"
            type="password"
            label="Password"
            description={mail.hasPassword && "One is stored. Leave this empty to keep it."}
          />
          <TextField name="from" type="email" label="Send from" defaultValue={mail.from} />
          <TextareaField
            name="recipients"
            label="Default recipients"
            rows={3}
            defaultValue={mail.recipients}
            description="Who gets alerts, one e-mail address a line."
          />
          <CheckboxField name="digest" label="Weekly digest" defaultChecked={mail.digest}>
            Send each user a summary of their sites
          </CheckboxField>
        </Form>
      </Screen>
    );
  },
});
