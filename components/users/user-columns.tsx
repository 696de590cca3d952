import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import type { Column } from "@/components/admin/list-table";
import { Badge } from "@/components/admin/panel";
import { ROLE_LABELS } from "@/lib/auth/permissions";
import { plural } from "@/lib/base/words";
import type { UserRow } from "@/lib/store/accounts/user-list";

function sitesOf({ role, sites }: UserRow): string {
  if (role === "administrator") return "All sites";
  return sites.length > 3 ? plural(sites.length, "site") : sites.map(({ name }) => name).join(", ") || "None";
}

function statusOf({ hasPassword, linkExpiresAt = 0, sessions }: UserRow): ReactNode {
  if (hasPassword) return sessions > 0 ? <Badge tone="success">Signed in</Badge> : <Badge>Signed out</Badge>;
  return linkExpiresAt > Date.now() ? <Badge tone="info">Invited</Badge> : <Badge tone="warning">Link expired</Badge>;
}

export const USER_COLUMNS: Column<UserRow>[] = [
  { key: "name", label: "Name", sort: "asc", cell: (user) => <Link href={`/users/${user.id}`}>{user.name}</Link> },
  { key: "email", label: "E-mail address", sort: "asc", cell: (user) => user.email },
  { key: "role", label: "Role", cell: (user) => ROLE_LABELS[user.role] },
  { key: "sites", label: "Sites", cell: sitesOf },
  {
    key: "twoFactor",
    label: "Two-factor",
    cell: (user) => (user.hasTwoFactor ? <Badge tone="success">On</Badge> : "Off"),
  },
  { key: "status", label: "Status", cell: statusOf },
];
