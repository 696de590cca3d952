import { Screen } from "@/components/admin/screen";
import { PasswordLinkForm } from "@/components/users/password-link-form";
import { ROLES_HELP, UserFields } from "@/components/users/user-fields";
import { visibleSites } from "@/lib/auth/access";
import { definePage } from "@/lib/web/page";
import { inviteUser } from "../actions";

export default definePage({
  permission: "users.manage",
  render: async ({ user }) => (
    <Screen title="Invite User" help={ROLES_HELP}>
      <p>You get a link to pass on, with which they choose their own password. Mapwright sends no e-mail for this.</p>
      <PasswordLinkForm action={inviteUser} submit="Create Invitation">
        <UserFields sites={await visibleSites(user)} />
      </PasswordLinkForm>
    </Screen>
  ),
});
