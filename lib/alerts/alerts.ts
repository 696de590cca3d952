import { DAY } from "../base/clock";
import { AppError } from "../base/errors";
import { sitePath } from "../base/paths";
import { SUBJECTS } from "../base/subjects";
import { appAddress } from "../settings/app-settings";
import type { Site } from "../sites/site";
import { type Alert, alertsOf, deleteAlert, saveAlert } from "../store/alerts";
import { findIncident, type Incident } from "../store/monitor/incidents";
import type { Status, StatusKey } from "../store/statuses";
import { channelsOf, mayUse, sendThrough } from "./channels";
import type { Message } from "./formats";
import { composeIncident, isIncidentWithheld, isToldAsIncident } from "./incident-alerts";

function nameOf({ subject, item }: StatusKey): string {
  return item ? `${subject}:${item}` : subject;
}

/** Opens an alert for each problem that is new or has another cause, and keeps the words of the others current. */
async function openAlerts(siteId: number, statuses: Status[]): Promise<void> {
  const alerts = alertsOf(siteId);
  for (const status of statuses) {
    if (!status.problem || status.problem.quiet || status.off || !SUBJECTS[status.subject].cleared) continue;
    const { cause, message, remedy } = status.problem;
    const topic = nameOf(status);
    const known = alerts.find((alert) => alert.topic === topic);
    if (known?.cause !== cause) {
      const sent = Object.fromEntries(Object.keys(known?.sent ?? {}).map((channel) => [channel, 0]));
      await saveAlert({ siteId, topic, cause, message, remedy, openedAt: Date.now(), sent });
    } else if (known.message !== message) {
      await saveAlert({ ...known, message, remedy });
    }
  }
}

function isDue({ subject, state }: Status, sentAt: number | undefined): boolean {
  // Whoever never heard of a problem need not hear that it is over.
  if (state === "good") return sentAt !== undefined;
  return !sentAt || (subject === "schedule" && Date.now() - sentAt >= DAY);
}

function incidentOf(site: Site, { subject, item }: Status): Incident | undefined {
  return subject === "incident" ? findIncident(site.id, Number(item)) : undefined;
}

function compose(site: Site, alert: Alert, status: Status, statuses: Status[]): Message {
  const incident = incidentOf(site, status);
  if (incident) return composeIncident(site, incident, statuses);
  const { raised, cleared, path } = SUBJECTS[status.subject];
  const link = appAddress() + sitePath(site.id, path);
  return status.state === "good"
    ? { subject: `[${site.name}] ${cleared}`, text: `This no longer applies: ${alert.message}`, link }
    : { subject: `[${site.name}] ${raised}`, text: `${alert.message}\n${alert.remedy}`, link };
}

/** One harm can show as an incident, a held publication and a failed crawl. People hear of it once. */
function isWithheld(site: Site, alert: Alert, status: Status, statuses: Status[]): boolean {
  if (Object.keys(alert.sent).length > 0) return false;
  const incident = incidentOf(site, status);
  return incident ? isIncidentWithheld(site, incident, statuses, alertsOf(site.id)) : isToldAsIncident(site, status);
}

async function sendAlert(site: Site, alert: Alert, status: Status, statuses: Status[]): Promise<void> {
  const channels = channelsOf(site);
  const sent = { ...alert.sent };
  const dueSince = Math.max(alert.openedAt, status.since ?? 0);
  const due = channels.filter((channel) => isDue(status, sent[nameOf(channel)]) && mayUse(channel, dueSince));
  const attempts = due.length > 0 ? await sendThrough(site, due, compose(site, alert, status, statuses)) : [];
  const reached = attempts.filter(({ problem }) => !problem);
  for (const { channel } of reached) {
    if (status.state === "good") delete sent[nameOf(channel)];
    else sent[nameOf(channel)] = Date.now();
  }
  if (status.state === "good" && !channels.some((channel) => nameOf(channel) in sent)) await deleteAlert(alert);
  else if (reached.length > 0) await saveAlert({ ...alert, sent });
}

/**
 * Tells each of a site's channels once of each problem, and once when its status is good again. While a status is not
 * known or its subject is off, nothing is said. A channel that failed catches up later, and the others do not repeat.
 */
export async function sendAlerts(site: Site, statuses: Status[]): Promise<void> {
  await openAlerts(site.id, statuses);
  for (const alert of alertsOf(site.id)) {
    const status = statuses.find((each) => nameOf(each) === alert.topic);
    if (!status) await deleteAlert(alert);
    else if (
      status.state === "good" ||
      (status.state === "bad" && !status.off && !isWithheld(site, alert, status, statuses))
    ) {
      await sendAlert(site, alert, status, statuses);
    }
  }
}

/** Tries every channel, and says where the test went: "by e-mail and to the webhook". Throws if any did not take it. */
export async function sendTestAlert(site: Site): Promise<string> {
  const channels = channelsOf(site);
  if (channels.length === 0) throw new AppError("no-channel");
  const [text, link] = ["Alerts about this site will arrive here.", appAddress() + sitePath(site.id)];
  const attempts = await sendThrough(site, channels, { subject: `[${site.name}] A test alert`, text, link });
  const problems = attempts.flatMap(({ problem }) => problem ?? []);
  if (problems[0]) {
    const joined = (part: "message" | "remedy"): string => [...new Set(problems.map((each) => each[part]))].join(" ");
    throw new AppError(problems[0].kind, { message: joined("message"), remedy: joined("remedy") });
  }
  const ways = channels.map(({ subject }) => (subject === "recipient" ? "by e-mail" : "to the webhook"));
  return [...new Set(ways)].join(" and ");
}
