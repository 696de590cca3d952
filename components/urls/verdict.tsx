import type { ReactNode } from "react";
import { Link } from "@/components/admin/link";
import { Badge } from "@/components/admin/panel";
import { sitePath } from "@/lib/base/paths";
import { isNotFetched } from "@/lib/listing/cleanup";
import { VERDICTS, type Verdict } from "@/lib/listing/reasons";
import { GROUP_TONES } from "@/lib/pages/explain/explain";
import type { UrlRow } from "@/lib/store/pages/list/rows";
import { displayPath } from "@/lib/urls/identity";
import styles from "./urls.module.css";

export function VerdictBadge({ verdict, evidence }: { verdict: Verdict; evidence: string | null }): ReactNode {
  if (isNotFetched(evidence)) return <Badge>Not fetched</Badge>;
  const { group, label } = VERDICTS[verdict];
  return (
    <Badge tone={group === "non-indexable" || group === "unchecked" ? undefined : GROUP_TONES[group]}>{label}</Badge>
  );
}

/** A path as people read it. Right-to-left names must not reorder its parts, or the text around it. */
export function Path({ path }: { path: string }): ReactNode {
  return (
    <span dir="ltr" className={styles.path}>
      {displayPath(path)}
    </span>
  );
}

export function PageLinks({ siteId, pages }: { siteId: number; pages: UrlRow[] }): ReactNode {
  return (
    <ul className={styles.pages}>
      {pages.map(({ id, path, verdict, evidence }) => (
        <li key={id}>
          <Link href={sitePath(siteId, `/urls/${id}`)}>
            <Path path={path} />
          </Link>{" "}
          <VerdictBadge verdict={verdict} evidence={evidence} />
        </li>
      ))}
    </ul>
  );
}
