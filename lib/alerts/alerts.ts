import { DAY } from "../base/clock";
import { AppError } from "../base/errors";
import { log } from "../base/log";
import { sitePath } from "../base/paths";
import { appAddress } from "../settings/app-settings";
import type { Site } from "../sites/site";
import { type Alert, alertsOf, deleteClearedAlerts, hasAlerts, openAlert, updateAlert } from "../store/alerts";
import { mailIsSetUp, mailTo } from "./mail";
import { type AlertTopic, HEADLINES, type SiteProblem } from "./problems";
import { postToWebhook, readScheduleSecrets } from "./webhooks";

interface Channel {
  sentAt: "mailedAt" | "postedAt";
  send(subject: string, text: string): Promise<void>;
}

function channelsOf(site: Site): Channel[] {
  const { recipients } = site.settings.schedule;
  const { webhook } = readScheduleSecrets(site.id);
  const channels: Channel[] = [];
  if (recipients.length > 0 && mailIsSetUp()) {
    channels.push({ sentAt: "mailedAt", send: (subject, text) => mailTo(recipients, subject, text) });
  }
  if (webhook) {
    channels.push({ sentAt: "postedAt", send: (subject, text) => postToWebhook(webhook, `${subject}\n${text}`) });
  }
  return channels;
}

/** Opens an alert for each new problem, and marks those whose problem has gone. */
async function record(siteId: number, problems: SiteProblem[], undecided: AlertTopic[]): Promise<void> {
  const alerts = await alertsOf(siteId);
  for (const problem of problems.filter(({ quiet }) => !quiet)) {
    const { topic, cause, message, remedy } = problem;
    const known = alerts.find((alert) => alert.topic === topic);
    if (known?.cause !== cause) await openAlert(siteId, problem);
    else if (known.message !== message || known.clearedAt !== null) {
      await updateAlert(known.id, { message, remedy, clearedAt: null });
    }
  }
  const ongoing = new Set<string>([...problems.map(({ topic }) => topic), ...undecided]);
  const gone = alerts.filter(({ topic, clearedAt }) => !clearedAt && !ongoing.has(topic));
  for (const { id } of gone) await updateAlert(id, { clearedAt: Date.now() });
}

function isDue(alert: Alert, sentAt: number | null): boolean {
  // Whoever never heard of a problem need not hear that it is over.
  if (alert.clearedAt !== null) return sentAt !== null;
  return sentAt === null || (alert.topic === "missed" && Date.now() - sentAt >= DAY);
}

function compose(site: Site, alert: Alert, href = sitePath(site.id)): [subject: string, text: string] {
  const { raised, cleared } = HEADLINES[alert.topic as AlertTopic];
  const link = appAddress() + href;
  return alert.clearedAt === null
    ? [`[${site.name}] ${raised}`, `${alert.message}\n${alert.remedy}\n\n${link}\n`]
    : [`[${site.name}] ${cleared}`, `This no longer applies: ${alert.message}\n\n${link}\n`];
}

/**
 * Tells a site's recipients once of each problem, and once when it clears. A channel that fails is tried again at the
 * next call, and the other does not repeat itself meanwhile. An `undecided` topic, whose step is still running, is not cleared.
 */
export async function sendAlerts(site: Site, problems: SiteProblem[], undecided: AlertTopic[] = []): Promise<void> {
  if (problems.length === 0 && !hasAlerts(site.id)) return;
  await record(site.id, problems, undecided);
  const alerts = await alertsOf(site.id);
  if (alerts.length === 0) return;
  let allSent = true;
  for (const { sentAt, send } of channelsOf(site)) {
    try {
      for (const alert of alerts.filter((each) => isDue(each, each[sentAt]))) {
        await send(...compose(site, alert, problems.find(({ topic }) => topic === alert.topic)?.href));
        await updateAlert(alert.id, { [sentAt]: alert.clearedAt === null ? Date.now() : null });
      }
    } catch (error) {
      allSent = false;
      log.warn("alert.not-sent", { siteId: site.id, error });
    }
  }
  if (allSent) await deleteClearedAlerts(site.id);
}

/** Says where it went: "by e-mail and to the webhook". */
export async function sendTestAlert(site: Site): Promise<string> {
  const channels = channelsOf(site);
  if (channels.length === 0) throw new AppError("no-channel");
  const text = `Alerts about this site will arrive here.\n\n${appAddress()}${sitePath(site.id)}\n`;
  for (const { send } of channels) await send(`[${site.name}] A test alert`, text);
  return channels.map(({ sentAt }) => (sentAt === "mailedAt" ? "by e-mail" : "to the webhook")).join(" and ");
}
