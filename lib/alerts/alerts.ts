import { DAY } from "../base/clock";
import { AppError } from "../base/errors";
import { sitePath } from "../base/paths";
import { SUBJECTS } from "../base/subjects";
import { appAddress } from "../settings/app-settings";
import type { Site } from "../sites/site";
import { type Alert, alertsOf, deleteAlert, saveAlert } from "../store/alerts";
import type { Status, StatusKey } from "../store/statuses";
import { type Channel, channelsOf, type Message, mayUse, sendThrough } from "./channels";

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

function compose(site: Site, alert: Alert, { subject, state }: Status): Message {
  const { raised, cleared, path } = SUBJECTS[subject];
  const link = appAddress() + sitePath(site.id, path);
  return state === "good"
    ? { subject: `[${site.name}] ${cleared}`, text: `This no longer applies: ${alert.message}\n\n${link}\n` }
    : { subject: `[${site.name}] ${raised}`, text: `${alert.message}\n${alert.remedy}\n\n${link}\n` };
}

async function sendAlert(site: Site, alert: Alert, status: Status, channels: Channel[]): Promise<void> {
  const sent = { ...alert.sent };
  const dueSince = Math.max(alert.openedAt, status.since ?? 0);
  const due = channels.filter((channel) => isDue(status, sent[nameOf(channel)]) && mayUse(channel, dueSince));
  const attempts = due.length > 0 ? await sendThrough(site, due, compose(site, alert, status)) : [];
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
    else if (status.state === "good" || (status.state === "bad" && !status.off)) {
      await sendAlert(site, alert, status, channelsOf(site));
    }
  }
}

/** Tries every channel, and says where the test went: "by e-mail and to the webhook". Throws if any did not take it. */
export async function sendTestAlert(site: Site): Promise<string> {
  const channels = channelsOf(site);
  if (channels.length === 0) throw new AppError("no-channel");
  const text = `Alerts about this site will arrive here.\n\n${appAddress()}${sitePath(site.id)}\n`;
  const attempts = await sendThrough(site, channels, { subject: `[${site.name}] A test alert`, text });
  const problems = attempts.flatMap(({ problem }) => problem ?? []);
  if (problems[0]) {
    const joined = (part: "message" | "remedy"): string => [...new Set(problems.map((each) => each[part]))].join(" ");
    throw new AppError(problems[0].kind, { message: joined("message"), remedy: joined("remedy") });
  }
  const ways = channels.map(({ subject }) => (subject === "recipient" ? "by e-mail" : "to the webhook"));
  return [...new Set(ways)].join(" and ");
}
