import type { UndoHandlers } from "./handler";

export const sitesUndo: UndoHandlers = {};
