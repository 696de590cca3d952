import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import urlStyles from "@/components/urls/urls.module.css";
import { Path } from "@/components/urls/verdict";
import { sitePath } from "@/lib/base/paths";
import { shorten } from "@/lib/base/words";
import { describeGroup } from "@/lib/pages/cleanup/groups";
import { displayPath } from "@/lib/urls/identity";
import styles from "./cleanup.module.css";
import { groupPath } from "./links";

export function GroupTitle({
  siteId,
  group,
  linked = true,
}: {
  siteId: number;
  group: string;
  linked?: boolean;
}): ReactNode {
  const { label, section, parameter } = describeGroup(group);
  return (
    <>
      <strong>{linked && group ? <Link href={groupPath(siteId, group)}>{label}</Link> : label}</strong>
      {section && (
        <small className={urlStyles.aside}>
          {parameter ? (
            <>
              <code>{parameter}</code> on{" "}
            </>
          ) : (
            "On "
          )}
          <Path path={section} />
        </small>
      )}
    </>
  );
}

export function UrlLink({ siteId, id, path }: { siteId: number; id: number; path: string }): ReactNode {
  return (
    <Link href={sitePath(siteId, `/urls/${id}`)}>
      <Path path={shorten(displayPath(path), 120)} />
    </Link>
  );
}

export function Examples({ siteId, pages }: { siteId: number; pages: { id: number; path: string }[] }): ReactNode {
  return (
    <ul className={styles.examples}>
      {pages.map(({ id, path }) => (
        <li key={id}>
          <UrlLink siteId={siteId} id={id} path={path} />
        </li>
      ))}
    </ul>
  );
}
