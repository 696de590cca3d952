import { notFound } from "next/navigation";
import * as z from "zod";
import { ActionButton } from "@/components/admin/action-button";
import { Form, SubmitButton } from "@/components/admin/form";
import { Link } from "@/components/admin/link";
import { Columns, Panel, Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { PasswordLinkForm } from "@/components/users/password-link-form";
import { REMOVAL, ROLES_HELP, UserFields } from "@/components/users/user-fields";
import { canMailLinks } from "@/lib/alerts/account-mail";
import { visibleSites } from "@/lib/auth/access";
import { plural } from "@/lib/base/words";
import { listUsers } from "@/lib/store/accounts/user-list";
import { userRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";
import { endUsersSessions, makePasswordLink, removeChosenUsers, resetUsersTwoFactor, saveUser } from "../actions";

const RESET = {
  message:
    "They are signed out, and their password alone lets them in again. Make sure that it is really they who ask.",
  label: "Reset",
};

export default definePage({
  permission: "users.manage",
  params: z.object({ userId: z.string() }),
  async render({ user, params: { userId } }) {
    const shown = (await listUsers({ id: userId })).rows[0] ?? notFound();
    const values = { ids: [userId] };
    const byMail = canMailLinks();
    return (
      <Screen title={`Edit User: ${shown.name}`} help={ROLES_HELP} add={{ label: "Invite User", href: "/users/new" }}>
        <Form action={saveUser} revision={userRevision(shown)} values={{ userId }}>
          <UserFields user={shown} sites={await visibleSites(user)} />
        </Form>
        <Columns>
          <Panel title="Password">
            <PasswordLinkForm
              action={makePasswordLink}
              values={{ userId }}
              submit={byMail ? "Send a Password Link" : "Make a Password Link"}
              buttons={
                byMail && (
                  <SubmitButton name="byHand" value="true">
                    Make a Link to Pass On
                  </SubmitButton>
                )
              }
            >
              <p>
                {shown.hasPassword
                  ? "Their password works until they use a link to choose another."
                  : "They have not chosen a password yet. A new link replaces the last."}
              </p>
            </PasswordLinkForm>
          </Panel>
          <Panel title="Two-factor sign-in">
            <p>{shown.hasTwoFactor ? "On." : "Not set up."}</p>
            {userId === user.id && <Link href="/profile/two-factor">Change it under Profile</Link>}
            {userId !== user.id && shown.hasTwoFactor && (
              <ActionButton
                action={resetUsersTwoFactor}
                values={{ userId }}
                confirm={{ ...RESET, title: `Reset the two-factor sign-in of ${shown.name}?` }}
              >
                Reset Two-Factor Sign-In
              </ActionButton>
            )}
          </Panel>
          <Panel title="Access">
            <p>
              {shown.sessions > 0 ? `Signed in on ${plural(shown.sessions, "browser")}.` : "Not signed in anywhere."}
            </p>
            <Toolbar>
              <ActionButton action={endUsersSessions} values={values} disabled={shown.sessions === 0}>
                End Sessions
              </ActionButton>
              {userId !== user.id && (
                <ActionButton
                  danger
                  action={removeChosenUsers}
                  values={values}
                  confirm={{ ...REMOVAL, title: `Remove ${shown.name}?` }}
                >
                  Remove User
                </ActionButton>
              )}
            </Toolbar>
          </Panel>
        </Columns>
      </Screen>
    );
  },
});
