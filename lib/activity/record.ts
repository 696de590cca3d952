import * as z from "zod";
import { LIMITS } from "../base/limits";
import { deleteActivityBefore, insertActivity, type NewActivity } from "../store/activity";
import { deleteObsoleteEdits } from "../store/edits";
import { write } from "../store/transaction";

/** Who acts: a user, perhaps through the API token of this name, or (with no id) Mapwright itself. */
export const actorSchema = z.object({ id: z.string().nullable(), name: z.string(), tokenName: z.string().optional() });
export type Actor = z.infer<typeof actorSchema>;

export const SCHEDULE: Actor = { id: null, name: "Schedule" };
export const COMMAND_LINE: Actor = { id: null, name: "Command line" };

/** Returns the id that Undo takes. */
export function recordActivity(activity: NewActivity): Promise<number> {
  return write(() => insertActivity(activity));
}

/** For a form: saving it unchanged is not worth an entry. */
export async function recordChanges(activity: NewActivity & Required<Pick<NewActivity, "changes">>): Promise<void> {
  if (activity.changes.length > 0) await recordActivity(activity);
}

export async function pruneActivity(): Promise<void> {
  await deleteActivityBefore(Date.now() - LIMITS.historyKept);
  await deleteObsoleteEdits();
}
