import { DATE_ACTIVITY, dateUndo, undoDateEdit } from "../../pages/history/date-edits";
import { defineUndo, type UndoHandlers } from "./handler";

export const datesUndo: UndoHandlers = {
  [DATE_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: dateUndo,
    run: (data, { site, activityId }) => undoDateEdit(site, data, activityId),
  }),
};
