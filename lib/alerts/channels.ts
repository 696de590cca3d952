import { type NamedProblem, problemOf } from "../base/errors";
import { log } from "../base/log";
import type { Site } from "../sites/site";
import type { StatusKey } from "../store/statuses";
import { mayAttempt, recordAttempt } from "./attempts";
import { type Message, plainText } from "./formats";
import { MAIL_SERVER, mailEach, mailIsSetUp, recipientsOf } from "./mail";
import { postToWebhook, readScheduleSecrets } from "./webhooks";

/** One recipient, or the webhook. Each is told, and fails, apart from the others. */
export interface Channel extends StatusKey {
  subject: "recipient" | "webhook";
  item: string;
}

export interface Attempt {
  channel: Channel;
  problem?: NamedProblem;
}

export function channelsOf(site: Site): Channel[] {
  const recipients = mailIsSetUp() ? recipientsOf(site) : [];
  const channels = recipients.map((item): Channel => ({ siteId: site.id, subject: "recipient", item }));
  if (readScheduleSecrets(site.id).webhook) channels.push({ siteId: site.id, subject: "webhook", item: "" });
  return channels;
}

export function mayUse(channel: Channel, dueSince: number): boolean {
  return mayAttempt(channel, dueSince) && (channel.subject === "webhook" || mayAttempt(MAIL_SERVER, dueSince));
}

async function sendByMail(recipients: Channel[], message: Message): Promise<Attempt[]> {
  if (recipients.length === 0) return [];
  try {
    const refusals = await mailEach(
      recipients.map(({ item }) => item),
      message.subject,
      plainText(message),
    );
    const attempts = recipients.map((channel) => ({ channel, problem: refusals.get(channel.item) }));
    for (const { channel, problem } of attempts) await recordAttempt(channel, problem);
    return attempts;
  } catch (error) {
    // The mail server's own status has it, and it says nothing of any recipient.
    return recipients.map((channel) => ({ channel, problem: problemOf(error) }));
  }
}

async function sendToWebhook(site: Site, channel: Channel | undefined, message: Message): Promise<Attempt[]> {
  const { webhook } = readScheduleSecrets(site.id);
  if (!channel || !webhook) return [];
  const problem = await postToWebhook(webhook, message).then(() => undefined, problemOf);
  await recordAttempt(channel, problem);
  return [{ channel, problem }];
}

/** Sends one message through these channels, and stores how each did. */
export async function sendThrough(site: Site, channels: Channel[], message: Message): Promise<Attempt[]> {
  const recipients = channels.filter(({ subject }) => subject === "recipient");
  const webhook = channels.find(({ subject }) => subject === "webhook");
  const attempts = (await Promise.all([sendByMail(recipients, message), sendToWebhook(site, webhook, message)])).flat();
  for (const { channel, problem } of attempts) {
    if (problem) log.warn("alert.not-sent", { siteId: site.id, channel: channel.subject, reason: problem.message });
  }
  return attempts;
}
