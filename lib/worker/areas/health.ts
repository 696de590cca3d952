import { SECOND } from "../../base/clock";
import { auditSite } from "../../health/audit";
import { auditJob, auditWhatChanged } from "../../health/jobs";
import { handle } from "../../jobs/handler";
import { getSite } from "../../sites/site";
import type { Area } from "../area";

export const healthArea: Area = {
  handlers: [handle(auditJob, ({ siteId, signal }) => auditSite(getSite(siteId), signal))],
  ticks: [{ name: "audit-sites", every: 15 * SECOND, run: auditWhatChanged }],
};
