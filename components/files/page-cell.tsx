import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { sitePath } from "@/lib/base/paths";
import { displayPath } from "@/lib/urls/identity";
import styles from "./files.module.css";

interface PageCellProps {
  siteId: number;
  page: { pageId: number; path: string; title: string; url?: string };
}

/** A page's title, linked to its screen, above its address. */
export function PageCell({ siteId, page }: PageCellProps): ReactNode {
  const address = displayPath(page.url ?? page.path);
  const title = page.title || address;
  return (
    <div className={styles.page}>
      <Link href={sitePath(siteId, `/urls/${page.pageId}`)}>{title}</Link>
      {title !== address && <small>{address}</small>}
    </div>
  );
}
