import { ActionButton } from "@/components/admin/action-button";
import { CheckboxField, FormRow, TextField } from "@/components/admin/fields";
import { Form } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { TimeZoneField } from "@/components/admin/time-zone-field";
import { TwoFactorStatus } from "@/components/users/two-factor-status";
import { digestIsOn } from "@/lib/alerts/mail";
import { PASSWORD_ADVICE } from "@/lib/auth/passwords";
import { ROLE_LABELS } from "@/lib/auth/permissions";
import { wantsDigest } from "@/lib/auth/preferences";
import { hasTwoFactor } from "@/lib/auth/two-factor-policy";
import { plural } from "@/lib/base/words";
import { countSessions } from "@/lib/store/accounts/sessions";
import { profileRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";
import { changePassword, endOtherSessions, saveProfile } from "./actions";

const HELP = `Your name is shown in the activity log, and every time on every screen is given in your time zone.
An administrator changes your e-mail address, role and sites, under Users.`;

export default definePage({
  permission: "signed-in",
  async render({ user }) {
    const elsewhere = (await countSessions(user.id)) - 1;
    return (
      <Screen title="Profile" help={HELP}>
        <Form action={saveProfile} revision={await profileRevision(user)}>
          <TextField name="name" label="Name" defaultValue={user.name} autoComplete="name" />
          <FormRow label="E-mail address">{user.email}</FormRow>
          <FormRow label="Role">{ROLE_LABELS[user.role]}</FormRow>
          <TimeZoneField zone={user.timeZone} description="Times on your screens are in this zone." />
          <CheckboxField
            name="digest"
            label="Weekly digest"
            defaultChecked={await wantsDigest(user.id)}
            description={!digestIsOn() && "None is sent until an administrator sets it up under Settings, E-mail."}
          >
            Send me a summary of my sites on Monday mornings
          </CheckboxField>
        </Form>
        <h2>Two-factor sign-in</h2>
        <TwoFactorStatus userId={user.id} />
        <Link look="button" href="/profile/two-factor">
          {hasTwoFactor(user.id) ? "Manage" : "Set Up"} Two-Factor Sign-In
        </Link>
        <h2>Password</h2>
        <p>Changing it signs you out everywhere else, and revokes your API tokens.</p>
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
        {elsewhere > 0 && <ActionButton action={endOtherSessions}>Sign Out Everywhere Else</ActionButton>}
      </Screen>
    );
  },
});
