"use client";

import { usePathname } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { ActionButton } from "./action-button";
import { undo } from "./actions";
import { showFlash, useFlash } from "./flash-store";
import { Icon } from "./icon";
import styles from "./notice.module.css";

/** Where the notices of actions appear. */
export function FlashRegion(): ReactNode {
  const path = usePathname();
  const latest = useFlash();
  const flash = latest?.path === path ? latest : undefined;
  useEffect(() => showFlash((shown) => (shown?.path === path ? shown : undefined)), [path]);

  return (
    <div role="status" aria-label="Notices" className={styles.region}>
      {flash && (
        <div className={`${styles.notice} ${styles.flash}`} data-tone={flash.tone}>
          <p>
            {flash.text}{" "}
            {flash.undoId !== undefined && (
              <ActionButton look="link" action={undo} values={{ activityId: flash.undoId }}>
                Undo
              </ActionButton>
            )}
          </p>
          <button
            type="button"
            className={styles.dismiss}
            aria-label="Dismiss this notice"
            onClick={() => showFlash(undefined)}
          >
            <Icon name="close" size={16} />
          </button>
        </div>
      )}
    </div>
  );
}
