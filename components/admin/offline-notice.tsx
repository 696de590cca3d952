"use client";

import { useOffline } from "next/offline";
import type { ReactNode } from "react";
import styles from "./notice.module.css";

/** While it shows, Next.js holds back refreshes, links and actions. It goes on with them when Mapwright answers. */
export function OfflineNotice(): ReactNode {
  if (!useOffline()) return null;
  return (
    <div role="alert" className={`${styles.notice} ${styles.offline}`} data-tone="warning">
      <p>
        <strong>You are offline, or Mapwright is not responding.</strong> This screen may be out of date. Keep it open:
        what you ask for is sent when the connection is back.
      </p>
    </div>
  );
}
