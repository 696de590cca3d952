import type { ReactNode } from "react";
import { ChoiceField, TextField } from "@/components/admin/fields";
import { ROLE_LABELS, ROLES, type Role } from "@/lib/auth/permissions";
import type { UserRow } from "@/lib/store/accounts/user-list";

const ROLE_DESCRIPTIONS: Record<Role, string> = {
  administrator: "Does everything, on every site: also users, delivery, credentials and crawl speed.",
  editor: "Reviews URLs, crawls, publishes and submits, on the sites ticked below.",
  viewer: "Sees the sites ticked below, and changes nothing.",
};

export const ROLES_HELP = `Administrators see every site. Editors and viewers see only the sites that they are given.
A change of role or sites holds from the person's next click. An invitation's link works once, for 7 days.
To require two-factor sign-in of everyone, go to Settings, General.`;

export const REMOVAL = {
  title: "Remove for good?",
  message: "They are signed out and can no longer sign in. What they did stays in the activity log.",
  label: "Remove",
};

export function UserFields({ user, sites }: { user?: UserRow; sites: { id: number; name: string }[] }): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" defaultValue={user?.name} />
      <TextField name="email" label="E-mail address" type="email" defaultValue={user?.email} />
      <ChoiceField
        name="role"
        label="Role"
        defaultValue={user?.role ?? "editor"}
        options={ROLES.map((role) => ({ value: role, label: ROLE_LABELS[role], description: ROLE_DESCRIPTIONS[role] }))}
      />
      <ChoiceField
        name="siteIds"
        label="Sites"
        defaultValue={user?.sites.map(({ id }) => id) ?? []}
        options={sites.map(({ id, name }) => ({ value: id, label: name }))}
        description={
          sites.length > 0 ? "Administrators need no ticks." : "There are no sites yet. You can give them some later."
        }
      />
    </>
  );
}
