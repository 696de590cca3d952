import { pruneActivity } from "../../activity/record";
import { HOUR } from "../../base/clock";
import { deleteExpiredSessions } from "../../store/accounts/sessions";
import type { Tasks } from "./tasks";

export const adminTasks: Tasks = {
  periodic: [
    { name: "prune-activity", every: 6 * HOUR, run: pruneActivity },
    { name: "prune-sessions", every: 6 * HOUR, run: deleteExpiredSessions },
  ],
};
