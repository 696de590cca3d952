import { recordActivity } from "../activity/record";
import { describeLeftAlone, type UndoResult } from "../activity/undo-result";
import type { User } from "../auth/access";
import { can } from "../auth/permissions";
import { AppError } from "../base/errors";
import { type EditResult, IN_BACKGROUND, sentences } from "../pages/edit-result";
import { findUndoable, markUndone, unmarkUndone } from "../store/activity";
import { admit } from "./guard";
import { curationUndo } from "./undo/curation";
import { datesUndo } from "./undo/dates";
import type { UndoHandlers } from "./undo/handler";
import { mediaUndo } from "./undo/media";
import { sitesUndo } from "./undo/sites";

const handlers: UndoHandlers = { ...curationUndo, ...datesUndo, ...mediaUndo, ...sitesUndo };

export function mayUndo(user: User, kind: string): boolean {
  const handler = handlers[kind];
  return handler !== undefined && can(user, handler.permission);
}

/**
 * Reverses an activity, once, for a user who could have done it, and says what it left alone. If that is everything,
 * the activity stays in effect.
 */
export async function undoActivity(id: number, user: User): Promise<EditResult & UndoResult> {
  const activity = await findUndoable(id);
  const handler = activity && handlers[activity.kind];
  if (!activity || !handler) throw new AppError("no-such-undo");
  const granted = await admit(handler.permission, activity.siteId, async () => ({ id: "", user }));
  // Claimed first, so that a double click or a second editor does not undo it twice.
  if (!(await markUndone(id))) throw new AppError("already-undone");
  let result: UndoResult | undefined;
  try {
    result = await handler.run(activity.undo, { ...granted, activityId: id });
  } finally {
    if (!result?.restored) await unmarkUndone(id);
  }
  const leftAlone = describeLeftAlone(result.leftAlone);
  if (!result.restored) return { ...result, notice: sentences("Nothing was undone.", leftAlone), tone: "warning" };
  const summary = sentences(activity.summary, leftAlone);
  await recordActivity({ siteId: activity.siteId, actor: user, kind: "undo", summary: `Undid: ${summary}` });
  if (result.restored === "queued") {
    const notice = sentences(`Undoing: ${summary}`, IN_BACKGROUND, "Activity will name any URL that is left alone.");
    return { ...result, notice, tone: "info" };
  }
  return { ...result, notice: `Undone: ${summary}`, tone: leftAlone ? "warning" : "success" };
}
