import { Link } from "@/components/admin/link";
import { Screen } from "@/components/admin/screen";
import { PasswordLinkForm } from "@/components/users/password-link-form";
import { ROLES_HELP, UserFields } from "@/components/users/user-fields";
import { canMailLinks } from "@/lib/alerts/account-mail";
import { visibleSites } from "@/lib/auth/access";
import { definePage } from "@/lib/web/page";
import { inviteUser } from "../actions";

export default definePage({
  permission: "users.manage",
  render: async ({ user }) => (
    <Screen title="Invite User" help={ROLES_HELP}>
      {!canMailLinks() && (
        <p>
          You get a link to pass on. With <Link href="/settings/mail">e-mail</Link> working, Mapwright sends it for you.
        </p>
      )}
      <PasswordLinkForm action={inviteUser} submit={canMailLinks() ? "Send Invitation" : "Create Invitation"}>
        <UserFields sites={await visibleSites(user)} />
      </PasswordLinkForm>
    </Screen>
  ),
});
