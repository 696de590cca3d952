import type { UndoHandlers } from "./handler";

export const publisherUndo: UndoHandlers = {};
