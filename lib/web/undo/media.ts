import { MEDIA_ACTIVITY, mediaExclusion, undoMediaChoice } from "../../publish/media/choices";
import { defineUndo, type UndoHandlers } from "./handler";

export const mediaUndo: UndoHandlers = {
  [MEDIA_ACTIVITY]: defineUndo({
    permission: "urls.edit",
    data: mediaExclusion,
    run: (data, { site, activityId }) => undoMediaChoice(site, data, activityId),
  }),
};
