import { HOUR, MINUTE, SECOND } from "../../base/clock";
import { sendDueDigests } from "../../pipeline/digest";
import { CYCLE_HANDLERS } from "../../pipeline/handlers";
import { runSchedules } from "../../pipeline/schedule";
import { checkAllLiveFiles, sendAllAlerts } from "../../pipeline/upkeep";
import type { Area } from "../area";

export const cycleArea: Area = {
  handlers: CYCLE_HANDLERS,
  ticks: [
    { name: "schedules", every: 20 * SECOND, run: runSchedules },
    { name: "alerts", every: MINUTE, run: sendAllAlerts },
    { name: "live-files", every: HOUR, run: checkAllLiveFiles },
    { name: "digests", every: HOUR, run: sendDueDigests },
  ],
};
