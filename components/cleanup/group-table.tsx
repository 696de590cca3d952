import type { ComponentProps, ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { type Column, ListTable } from "@/components/admin/list-table";
import urlStyles from "@/components/urls/urls.module.css";
import { can } from "@/lib/auth/permissions";
import { sitePath } from "@/lib/base/paths";
import { formatCount } from "@/lib/base/words";
import { type CleanupGroup, describeGroup, groupName } from "@/lib/pages/cleanup/groups";
import type { Site } from "@/lib/sites/site";
import { currentScreen } from "@/lib/web/screen";
import { decideCleanup } from "./actions";
import styles from "./cleanup.module.css";
import { Examples, GroupTitle } from "./group-cells";
import { groupPath, previewPath } from "./links";

const EXAMPLES = 3;

function GroupControls({ site, group: { key, state, byRole } }: { site: Site; group: CleanupGroup }): ReactNode {
  const { keptGroups, dismissedGroups } = site.settings.cleanup;
  const named = (label: string): { "aria-label": string; children: string } => ({
    "aria-label": `${label}: ${groupName(key)}`,
    children: label,
  });
  const button = (change: "keep" | "dismiss", label: string): ReactNode => (
    <ActionButton action={decideCleanup} values={{ siteId: site.id, change, group: key }} {...named(label)} />
  );
  if (state === "suggested") {
    return (
      <>
        <Link look="button" href={previewPath(site.id, { change: "apply", group: key })} {...named("Preview")} />
        {button("dismiss", "Dismiss")}
      </>
    );
  }
  if (state === "kept") {
    if (!keptGroups.includes(key) && !dismissedGroups.includes(key))
      return <Link href={groupPath(site.id, key)} {...named("Kept one by one")} />;
    return (
      <Link look="button" href={previewPath(site.id, { change: "reset", group: key })} {...named("Stop Keeping")} />
    );
  }
  if (byRole) {
    const href = sitePath(site.id, "/cleanup/parameters", { s: describeGroup(key).parameter });
    return <Link href={href} {...named("Change the role")} />;
  }
  return button("keep", describeGroup(key).cause === "sampled" ? "Fetch All" : "Keep");
}

type GroupTableProps = { site: Site; groups: CleanupGroup[] } & Pick<
  ComponentProps<typeof ListTable>,
  "label" | "statuses" | "empty"
>;

export function GroupTable({ site, groups, ...table }: GroupTableProps): ReactNode {
  const { user, list } = currentScreen();
  const columns: Column<CleanupGroup>[] = [
    { key: "group", label: "Group", width: "28%", cell: ({ key }) => <GroupTitle siteId={site.id} group={key} /> },
    {
      key: "examples",
      label: "Examples",
      cell: ({ examples }) => <Examples siteId={site.id} pages={examples.slice(0, EXAMPLES)} />,
    },
    {
      key: "urls",
      label: "URLs",
      numeric: true,
      width: "130px",
      cell: ({ urls, notFetched }) => (
        <>
          {formatCount(urls)}
          {notFetched > 0 && <small className={urlStyles.aside}>{formatCount(notFetched)} not fetched</small>}
        </>
      ),
    },
  ];
  const controls: Column<CleanupGroup> = {
    key: "controls",
    label: "Decide",
    width: "190px",
    cell: (group) => (
      <div className={styles.controls}>
        <GroupControls site={site} group={group} />
      </div>
    ),
  };
  return (
    <ListTable
      {...table}
      columns={can(user, "urls.edit") ? [...columns, controls] : columns}
      rows={groups.slice(list.skip, list.skip + list.take)}
      total={groups.length > list.take ? groups.length : undefined}
      rowId={({ key }) => key}
    />
  );
}
