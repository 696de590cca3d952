import { recordActivity } from "../activity/record";
import type { User } from "../auth/access";
import { can } from "../auth/permissions";
import { AppError } from "../base/errors";
import { findUndoable, markUndone, unmarkUndone } from "../store/activity";
import { admit } from "./guard";
import { curationUndo } from "./undo/curation";
import { datesUndo } from "./undo/dates";
import { partialUndo, type UndoHandlers } from "./undo/handler";
import { mediaUndo } from "./undo/media";
import { sitesUndo } from "./undo/sites";

const handlers: UndoHandlers = { ...curationUndo, ...datesUndo, ...mediaUndo, ...sitesUndo };

export function mayUndo(user: User, kind: string): boolean {
  const handler = handlers[kind];
  return handler !== undefined && can(user, handler.permission);
}

/** Reverses an activity, once, for a user who could have done it. Returns its summary, with what was left alone. */
export async function undoActivity(id: number): Promise<string> {
  const activity = await findUndoable(id);
  const handler = activity && handlers[activity.kind];
  if (!activity || !handler) throw new AppError("no-such-undo");
  const granted = await admit(handler.permission, activity.siteId);
  // Claimed first, so that a double click or a second editor does not undo it twice.
  if (!(await markUndone(id))) throw new AppError("already-undone");
  let outcome: unknown;
  try {
    outcome = await handler.run(activity.undo, granted);
  } catch (error) {
    await unmarkUndone(id);
    throw error;
  }
  const { leftAlone = [] } = partialUndo.safeParse(outcome).data ?? {};
  const rest = leftAlone.length > 0 ? ` Changed since, and so left alone: ${leftAlone.join(", ")}.` : "";
  const { siteId } = activity;
  const summary = activity.summary + rest;
  await recordActivity({ siteId, actor: granted.user, kind: "undo", summary: `Undid: ${summary}` });
  return summary;
}
