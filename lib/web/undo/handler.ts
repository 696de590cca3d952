import type * as z from "zod";
import type { UndoResult } from "../../activity/undo-result";
import type { Permission } from "../../auth/permissions";
import type { Granted } from "../guard";

type Context<P extends Permission> = Granted<P> & { activityId: number };

export interface UndoHandler {
  permission: Permission;
  run(data: unknown, context: Context<Permission>): Promise<UndoResult>;
}

/** By the kind of activity that each reverses. */
export type UndoHandlers = Record<string, UndoHandler>;

/**
 * `data` reads what `recordActivity` was given as `undo`. The permission is checked against the activity's site.
 * `run` puts back only what is still as the activity left it, and that `editedSince` does not name.
 */
export function defineUndo<P extends Permission, Data extends z.ZodType>(definition: {
  permission: P;
  data: Data;
  run(data: z.output<Data>, context: Context<P>): Promise<UndoResult>;
}): UndoHandler {
  return {
    permission: definition.permission,
    run: (data, context) => definition.run(definition.data.parse(data), context as Context<P>),
  };
}
