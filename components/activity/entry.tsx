import type { ReactNode } from "react";
import type { User } from "@/lib/auth/access";
import type { ActivityRow } from "@/lib/store/activity";
import styles from "./activity.module.css";
import { UndoButton } from "./undo-button";

export function whoDid({ actorName, tokenName }: ActivityRow): string {
  return tokenName === null ? actorName : `${actorName}, with the API token “${tokenName}”`;
}

export function siteOf({ siteId, siteName }: ActivityRow): string | null {
  return siteName && siteId === null ? `${siteName} (deleted)` : siteName;
}

/** What was done, with each value that it changed. */
export function Entry({ activity, user }: { activity: ActivityRow; user: User }): ReactNode {
  return (
    <>
      {activity.summary} <UndoButton activity={activity} user={user} />
      {activity.changes.length > 0 && (
        <ul className={styles.changes}>
          {activity.changes.map(({ label, before, after }) => (
            <li key={label}>
              {label}: from <b>{before}</b> to <b>{after}</b>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
