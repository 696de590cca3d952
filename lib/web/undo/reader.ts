import type { UndoHandlers } from "./handler";

export const readerUndo: UndoHandlers = {};
