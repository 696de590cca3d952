import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { type Column, ListTable } from "@/components/admin/list-table";
import { checkUrls, choose } from "@/components/urls/actions";
import { Path, VerdictBadge } from "@/components/urls/verdict";
import { can } from "@/lib/auth/permissions";
import { isNotFetched } from "@/lib/listing/cleanup";
import { CLEANUP_REASONS } from "@/lib/listing/reasons";
import { type GroupMember, groupMembers } from "@/lib/pages/cleanup/groups";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { currentScreen } from "@/lib/web/screen";
import { UrlLink } from "./group-cells";

function MemberControl({ siteId, member }: { siteId: number; member: GroupMember }): ReactNode {
  const { id, path, verdict, choice, state } = member;
  const button = (label: string, action: typeof choose, kind?: string): ReactNode => (
    <ActionButton action={action} values={{ siteId, ids: [id], kind }} aria-label={`${label}: ${displayPath(path)}`}>
      {label}
    </ActionButton>
  );
  if (choice === "keep") return button("Stop Keeping", choose, "reset");
  if (state === "suggested") return button("Keep", choose, "keep");
  if (state === "kept") return "Kept with its group";
  return CLEANUP_REASONS.includes(verdict) ? button("Keep", choose, "keep") : button("Check Now", checkUrls);
}

export async function MemberTable({ site, group }: { site: Site; group: string }): Promise<ReactNode> {
  const { user, list } = currentScreen();
  const { rows, total } = await groupMembers(site, group, list);
  const columns: Column<GroupMember>[] = [
    {
      key: "path",
      label: "URL",
      width: "42%",
      cell: ({ id, path }) => <UrlLink siteId={site.id} id={id} path={path} />,
    },
    {
      key: "status",
      label: "Status",
      cell: ({ verdict, evidence }) => <VerdictBadge verdict={verdict} evidence={evidence} />,
    },
    {
      key: "base",
      label: "Evidence",
      cell: ({ finding: { base }, evidence }) =>
        base ? (
          <>
            {isNotFetched(evidence) ? "See " : "Compared with "}
            <Path path={base} />
          </>
        ) : (
          "Its form, its name or its lack of text"
        ),
    },
  ];
  const control: Column<GroupMember> = {
    key: "control",
    label: "Decide",
    width: "150px",
    cell: (member) => <MemberControl siteId={site.id} member={member} />,
  };
  return (
    <ListTable
      label="URLs"
      columns={can(user, "urls.edit") ? [...columns, control] : columns}
      rows={rows}
      total={total}
      rowId={({ id }) => id}
      empty="This group has no URLs any more."
    />
  );
}
