import { INTENDED_ACTIVITY, intendedUndo, undoIntended } from "../../monitor/intended";
import { PAUSE_ACTIVITY, pauseUndo, undoPause } from "../../pipeline/crawling";
import { defineUndo, type UndoHandlers } from "./handler";

export const sitesUndo: UndoHandlers = {
  [PAUSE_ACTIVITY]: defineUndo({
    permission: "site.settings",
    data: pauseUndo,
    run: (data, { site, activityId, user }) => undoPause(site, data, activityId, user),
  }),
  [INTENDED_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: intendedUndo,
    run: (data, { site }) => undoIntended(site, data),
  }),
};
