import { PAUSE_ACTIVITY, pauseUndo, undoPause } from "../../pipeline/crawling";
import { defineUndo, type UndoHandlers } from "./handler";

export const sitesUndo: UndoHandlers = {
  [PAUSE_ACTIVITY]: defineUndo({
    permission: "site.settings",
    data: pauseUndo,
    run: (data, { site, activityId, user }) => undoPause(site, data, activityId, user),
  }),
};
