import * as z from "zod";
import { setPaused } from "../../sites/edit";
import { defineUndo, type UndoHandlers } from "./handler";

export const sitesUndo: UndoHandlers = {
  "site.paused": defineUndo({
    permission: "site.settings",
    data: z.object({ paused: z.boolean() }),
    run: ({ paused }, { site }) => setPaused(site, paused),
  }),
};
