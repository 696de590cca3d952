import { SECOND } from "../../base/clock";
import { auditSite } from "../../health/audit";
import { handle } from "../../jobs/handler";
import { auditJob } from "../../jobs/kinds";
import { auditWhatChanged } from "../../pipeline/audits";
import { getSite } from "../../sites/site";
import type { Tasks } from "./tasks";

export const healthTasks: Tasks = {
  handlers: [handle(auditJob, ({ siteId, signal }) => auditSite(getSite(siteId), signal))],
  periodic: [{ name: "audit-sites", every: 15 * SECOND, run: auditWhatChanged }],
};
