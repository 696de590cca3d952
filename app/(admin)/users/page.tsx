import * as z from "zod";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { ListTable } from "@/components/admin/list-table";
import { Screen } from "@/components/admin/screen";
import { USER_COLUMNS } from "@/components/users/user-columns";
import { REMOVAL, ROLES_HELP } from "@/components/users/user-fields";
import { ROLE_LABELS, ROLES } from "@/lib/auth/permissions";
import { countByRole, listUsers } from "@/lib/store/accounts/user-list";
import { definePage, sorting } from "@/lib/web/page";
import { endUsersSessions, removeChosenUsers } from "./actions";

export default definePage({
  permission: "users.manage",
  search: z.object({ status: z.enum(ROLES).optional(), ...sorting(["name", "email"]) }),
  async render({ user, search, list }) {
    const counts = await countByRole();
    const roles = ROLES.map((role) => ({ value: role, label: ROLE_LABELS[role], count: counts[role] ?? 0 }));
    const all = { value: "", label: "All", count: roles.reduce((sum, { count }) => sum + count, 0) };
    return (
      <Screen title="Users" help={ROLES_HELP} add={{ label: "Invite User", href: "/users/new" }} columns={USER_COLUMNS}>
        <ListTable
          label="Users"
          columns={USER_COLUMNS}
          {...(await listUsers({ ...search, ...list }))}
          rowId={(row) => row.id}
          rowLabel={(row) => row.name}
          statuses={[all, ...roles]}
          searchable
          rowActions={(row) => (
            <>
              <Link href={`/users/${row.id}`}>Edit</Link>
              {row.id !== user.id && (
                <ActionButton
                  danger
                  action={removeChosenUsers}
                  values={{ ids: [row.id] }}
                  confirm={{ ...REMOVAL, title: `Remove ${row.name}?` }}
                >
                  Remove
                </ActionButton>
              )}
            </>
          )}
          bulk={{
            actions: [
              { label: "End sessions", action: endUsersSessions },
              { label: "Remove", action: removeChosenUsers, confirm: REMOVAL },
            ],
          }}
          empty={
            <>
              Nobody has this role. <Link href="/users/new">Invite somebody</Link>
            </>
          }
        />
      </Screen>
    );
  },
});
