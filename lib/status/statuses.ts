import { mailIsSetUp, recipientsOf } from "../alerts/mail";
import { DAY } from "../base/clock";
import { SUBJECTS, type Subject } from "../base/subjects";
import { plural } from "../base/words";
import { cronOf } from "../settings/cron";
import { describeAccess } from "../sites/edit";
import type { Site } from "../sites/site";
import { currentIncidents } from "../store/monitor/incidents";
import { type Status, storedStatuses, unknownStatus } from "../store/statuses";
import { incidentStatus } from "./incident-status";
import { reasonToWait } from "./publishing";

const ACCESS_WARNING = 14 * DAY;
const ORDER = Object.keys(SUBJECTS);
/** Every site has these, if only as not known. */
const ALWAYS: Subject[] = ["crawl", "publish", "live"];

/** The evidence is the date that was saved with the password, so no check has to store it again. */
function accessStatus(site: Site): Status[] {
  const { expiresAt } = describeAccess(site);
  if (expiresAt === undefined) return [];
  const status = { ...unknownStatus({ siteId: site.id, subject: "access" }), observedAt: Date.now() };
  const left = expiresAt - Date.now();
  if (left > ACCESS_WARNING) return [{ ...status, state: "good" }];
  const when = left > 0 ? `expires within ${plural(Math.ceil(left / DAY), "day")}` : "has expired";
  const problem: Status["problem"] = {
    level: left > 0 ? "warning" : "error",
    cause: left > 0 ? "expiring" : "expired",
    message: `The password or header that Mapwright uses for this site ${when}.`,
    remedy: "An administrator can enter a new one, with its date, in the site's access settings.",
  };
  return [{ ...status, state: "bad", since: expiresAt - ACCESS_WARNING, problem }];
}

function isOffInSettings(site: Site, { subject, item }: Status, all: Status[]): boolean {
  const { schedule } = site.settings;
  switch (subject) {
    case "schedule":
      return cronOf(schedule) === undefined;
    case "approval":
      return !reasonToWait(site) || all.some((other) => other.subject === "held" && other.problem);
    case "mail-server":
      return recipientsOf(site).length === 0;
    case "recipient":
      return !recipientsOf(site).includes(item) || !mailIsSetUp();
    default:
      return false;
  }
}

function complete(site: Site, stored: Status[]): Status[] {
  const unobserved = ALWAYS.filter((subject) => !stored.some((status) => status.subject === subject));
  return [...stored, ...unobserved.map((subject) => unknownStatus({ siteId: site.id, subject })), ...accessStatus(site)]
    .map((status) => ({ ...status, off: status.off || isOffInSettings(site, status, stored) }))
    .sort((a, b) => ORDER.indexOf(a.subject) - ORDER.indexOf(b.subject));
}

/** Reads the statuses of many sites in two queries. The result gives each site's, with those of the installation. */
export function statusesOfSites(sites: Site[]): (site: Site) => Status[] {
  const bySite = new Map<number | null, Status[]>();
  const ids = sites.map(({ id }) => id);
  for (const status of [...currentIncidents(ids).map(incidentStatus), ...storedStatuses(ids)]) {
    bySite.set(status.siteId, [...(bySite.get(status.siteId) ?? []), status]);
  }
  return (site) => complete(site, [...(bySite.get(site.id) ?? []), ...(bySite.get(null) ?? [])]);
}

export function siteStatuses(site: Site): Status[] {
  return statusesOfSites([site])(site);
}
