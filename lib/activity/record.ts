import * as z from "zod";
import { LIMITS } from "../base/limits";
import { deleteActivityBefore, insertActivity, type NewActivity } from "../store/activity";
import { write } from "../store/transaction";

/** Who acts: a user, or (with no id) Mapwright itself. */
export const actorSchema = z.object({ id: z.string().nullable(), name: z.string() });
export type Actor = z.infer<typeof actorSchema>;

export const SCHEDULE: Actor = { id: null, name: "Schedule" };
export const COMMAND_LINE: Actor = { id: null, name: "Command line" };

/** Returns the id that Undo takes. */
export function recordActivity(activity: NewActivity): Promise<number> {
  return write(() => insertActivity(activity));
}

export function pruneActivity(): Promise<void> {
  return deleteActivityBefore(Date.now() - LIMITS.historyKept);
}
