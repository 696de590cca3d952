import * as z from "zod";
import type { Permission } from "../../auth/permissions";
import type { Granted } from "../guard";

/** What a handler returns to name the things that it did not put back. */
export const partialUndo = z.object({ leftAlone: z.array(z.string()) });

export interface UndoHandler {
  permission: Permission;
  run(data: unknown, context: Granted<Permission>): Promise<unknown>;
}

/** By the kind of activity that each reverses. */
export type UndoHandlers = Record<string, UndoHandler>;

/** `data` reads what `recordActivity` was given as `undo`. The permission is checked against the activity's site. */
export function defineUndo<P extends Permission, Data extends z.ZodType>(definition: {
  permission: P;
  data: Data;
  run(data: z.output<Data>, context: Granted<P>): Promise<unknown>;
}): UndoHandler {
  return {
    permission: definition.permission,
    run: (data, context) => definition.run(definition.data.parse(data), context as Granted<P>),
  };
}
