import type { UndoHandlers } from "./handler";

export const curationUndo: UndoHandlers = {};
