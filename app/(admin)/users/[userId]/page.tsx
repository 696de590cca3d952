import { notFound } from "next/navigation";
import * as z from "zod";
import { ActionButton } from "@/components/admin/action-button";
import { Form } from "@/components/admin/form";
import { Columns, Panel, Toolbar } from "@/components/admin/panel";
import { Screen } from "@/components/admin/screen";
import { PasswordLinkForm } from "@/components/users/password-link-form";
import { REMOVAL, ROLES_HELP, UserFields } from "@/components/users/user-fields";
import { visibleSites } from "@/lib/auth/access";
import { plural } from "@/lib/base/words";
import { listUsers } from "@/lib/store/accounts/user-list";
import { userRevision } from "@/lib/web/form-revisions";
import { definePage } from "@/lib/web/page";
import { endUsersSessions, makePasswordLink, removeChosenUsers, saveUser } from "../actions";

export default definePage({
  permission: "users.manage",
  params: z.object({ userId: z.string() }),
  async render({ user, params: { userId } }) {
    const shown = (await listUsers({ id: userId })).rows[0] ?? notFound();
    const values = { ids: [userId] };
    return (
      <Screen title={`Edit User: ${shown.name}`} help={ROLES_HELP} add={{ label: "Invite User", href: "/users/new" }}>
        <Form action={saveUser} revision={userRevision(shown)} values={{ userId }}>
          <UserFields user={shown} sites={await visibleSites(user)} />
        </Form>
        <Columns>
          <Panel title="Password">
            <PasswordLinkForm action={makePasswordLink} values={{ userId }} submit="Make a Password Link">
              <p>
                {shown.hasPassword
                  ? "If they have lost their password, give them a link. The old password works until they use it."
                  : "They have not chosen a password yet. A new link replaces the one that they were given."}
              </p>
            </PasswordLinkForm>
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
