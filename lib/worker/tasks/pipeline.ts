import { HOUR, MINUTE, SECOND } from "../../base/clock";
import { checkAllLiveFiles, sendAllAlerts } from "../../pipeline/alerts";
import { PIPELINE_HANDLERS } from "../../pipeline/handlers";
import { runSchedules } from "../../pipeline/schedule";
import { sendDueDigests } from "../../status/digest";
import type { Tasks } from "./tasks";

export const pipelineTasks: Tasks = {
  handlers: PIPELINE_HANDLERS,
  periodic: [
    { name: "schedules", every: 20 * SECOND, run: runSchedules },
    { name: "alerts", every: MINUTE, run: sendAllAlerts },
    { name: "live-files", every: HOUR, run: checkAllLiveFiles },
    { name: "digests", every: HOUR, run: sendDueDigests },
  ],
};
