import type { ReactNode } from "react";
import { ActionButton } from "@/components/admin/action-button";
import { undo } from "@/components/admin/actions";
import { Badge } from "@/components/admin/panel";
import type { User } from "@/lib/auth/access";
import type { ActivityRow } from "@/lib/store/activity";
import { mayUndo } from "@/lib/web/undo";

/** Undo, for a user who may; or the word that it has been done. */
export function UndoButton({ activity, user }: { activity: ActivityRow; user: User }): ReactNode {
  if (activity.undoneAt !== null) return <Badge>Undone</Badge>;
  if (!activity.undoable || !mayUndo(user, activity.kind)) return null;
  return (
    <ActionButton
      look="link"
      action={undo}
      values={{ activityId: activity.id }}
      aria-label={`Undo: ${activity.summary}`}
    >
      Undo
    </ActionButton>
  );
}
