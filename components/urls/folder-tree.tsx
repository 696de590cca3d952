import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { Link } from "@/components/admin/link";
import { createRule } from "@/components/rules/actions";
import type { User } from "@/lib/auth/access";
import { can } from "@/lib/auth/permissions";
import { formatCount } from "@/lib/base/words";
import { folderPath } from "@/lib/pages/list/filter";
import { type Folder, folderTree } from "@/lib/pages/list/folders";
import type { Site } from "@/lib/sites/site";
import { displayPath } from "@/lib/urls/identity";
import { currentScreen, screenHref } from "@/lib/web/screen";
import styles from "./urls.module.css";
import { Path } from "./verdict";

export function FolderTree({ site, user, open }: { site: Site; user: User; open?: string }): ReactNode {
  const screen = currentScreen();
  const root = folderTree(site.id, site.scope.folder, open);
  const current = folderPath(open) === "/" ? root.path : folderPath(open);
  if (root.children.length === 0 && current === root.path) return null;

  const branch = ({ path, count, children, moreChildren }: Folder, parent?: string): ReactNode => (
    <li key={path}>
      <Link
        href={screenHref(screen, { folder: parent && displayPath(path) })}
        aria-current={path === current ? "true" : undefined}
      >
        {parent ? <Path path={path.slice(parent.length)} /> : <span>Whole site</span>}{" "}
        <small>{formatCount(count)}</small>
      </Link>
      {children.length > 0 && (
        <ul>
          {children.map((child) => branch(child, path))}
          {moreChildren && (
            <li>
              <small>Search to find smaller folders.</small>
            </li>
          )}
        </ul>
      )}
    </li>
  );

  return (
    <nav aria-label="Folders" className={styles.folders}>
      <h2>Folders</h2>
      <ul className={styles.tree}>{branch(root)}</ul>
      {current !== root.path && can(user, "urls.edit") && (
        <div className={styles.folderAction}>
          <ActionButton
            danger
            action={createRule}
            values={{ siteId: site.id, pattern: `${current}*`, action: "exclude" }}
          >
            Exclude This Folder
          </ActionButton>
          <small className={styles.aside}>
            Adds a rule for <Path path={current} />, which covers future pages too.
          </small>
        </div>
      )}
    </nav>
  );
}
