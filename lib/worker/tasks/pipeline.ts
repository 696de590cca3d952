import { HOUR, MINUTE, SECOND } from "../../base/clock";
import { sendAllAlerts, sendDigests } from "../../pipeline/alerts";
import { readdressSites } from "../../pipeline/file-addresses";
import { PIPELINE_HANDLERS } from "../../pipeline/handlers";
import { checkAllLiveFiles, removeOldNews } from "../../pipeline/live-files";
import { queueDueChecks } from "../../pipeline/monitoring";
import { mailDueReports } from "../../pipeline/reports";
import { runSchedules } from "../../pipeline/schedule";
import { removeUnusedFiles } from "../../publish/versions/prune";
import { pruneIncidents } from "../../store/monitor/incidents";
import type { Tasks } from "./tasks";

export const pipelineTasks: Tasks = {
  handlers: PIPELINE_HANDLERS,
  periodic: [
    { name: "schedules", every: 20 * SECOND, run: runSchedules },
    { name: "hourly-checks", every: 20 * SECOND, run: queueDueChecks },
    { name: "prune-incidents", every: 6 * HOUR, run: pruneIncidents },
    { name: "news-ageing", every: MINUTE, run: removeOldNews },
    { name: "live-files", every: HOUR, run: checkAllLiveFiles },
    { name: "alerts", every: MINUTE, run: sendAllAlerts },
    { name: "digests", every: HOUR, run: sendDigests },
    { name: "client-reports", every: 5 * MINUTE, run: mailDueReports },
    // Each publication does this too, but none follows the deletion of a site.
    { name: "stored-files", every: HOUR, run: removeUnusedFiles },
  ],
  // Mapwright's address can also come from its port or its environment, which change between starts.
  start: readdressSites,
};
