import { ActionButton } from "@/components/admin/action-button";
import { FormRow, SelectField, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Screen } from "@/components/admin/screen";
import { PASSWORD_ADVICE } from "@/lib/auth/passwords";
import { ROLE_LABELS } from "@/lib/auth/permissions";
import { countSessions } from "@/lib/auth/sessions";
import { plural } from "@/lib/base/words";
import { definePage } from "@/lib/web/page";
import { changePassword, endOtherSessions, saveProfile } from "./actions";

const HELP = `Your name is shown in the activity log, and every time on every screen is given in your time zone.
An administrator changes your e-mail address, role and sites, under Users.`;

export default definePage({
  permission: "signed-in",
  async render({ user }) {
    const elsewhere = (await countSessions(user.id)) - 1;
    const zones = [...new Set(["UTC", user.timeZone, ...Intl.supportedValuesOf("timeZone")])];
    return (
      <Screen title="Profile" help={HELP}>
        <Form action={saveProfile}>
          <TextField name="name" label="Name" defaultValue={user.name} autoComplete="name" />
          <FormRow label="E-mail address">{user.email}</FormRow>
          <FormRow label="Role">{ROLE_LABELS[user.role]}</FormRow>
          <SelectField
            name="timeZone"
            label="Time zone"
            options={zones}
            defaultValue={user.timeZone}
            description="Times on your screens are in this zone."
          />
        </Form>
        <h2>Password</h2>
        <Form action={changePassword} submit="Change Password">
          <TextField name="current" label="Current password" type="password" autoComplete="current-password" />
          <TextField name="password" label="New password" type="password" description={PASSWORD_ADVICE} />
        </Form>
        <h2>Sessions</h2>
        <p>
          {elsewhere > 0
            ? `You are also signed in on ${plural(elsewhere, "other browser")}.`
            : "You are signed in only here."}
        </p>
        <ActionButton action={endOtherSessions} disabled={elsewhere < 1}>
          Sign Out Everywhere Else
        </ActionButton>
      </Screen>
    );
  },
});
