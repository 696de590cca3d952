import type { ReactNode } from "react";
import { can } from "@/lib/auth/permissions";
import { isPausedAfterRestore } from "@/lib/settings/restore-pause";
import { currentScreen } from "@/lib/web/screen";
import { Link } from "./link";
import { Notice } from "./notice";

const PAUSED = {
  message: "Mapwright was restored from a backup, and is paused.",
  remedy: "Nothing is scheduled, delivered or submitted until an administrator resumes it.",
};

export function RestoreNotice(): ReactNode {
  if (!isPausedAfterRestore()) return null;
  const { user, path } = currentScreen();
  return (
    <Notice tone="warning" problem={PAUSED}>
      {can(user, "settings.manage") && path !== "/restore" && (
        <p>
          <Link href="/restore">Review the backup and resume</Link>
        </p>
      )}
    </Notice>
  );
}
