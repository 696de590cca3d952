import { type Actor, recordActivity, SCHEDULE } from "../activity/record";
import { mayAttempt, recordAttempt } from "../alerts/attempts";
import { mailEach } from "../alerts/mail";
import { HOUR } from "../base/clock";
import { AppError, type NamedProblem, namedProblem, problemOf } from "../base/errors";
import type { MailParts } from "../http/smtp";
import { withLock } from "../jobs/lock";
import { restoreGap } from "../settings/restore-pause";
import type { Site } from "../sites/site";
import {
  deleteReportMail,
  findReportMail,
  type MailKey,
  reportRecipients,
  saveReportMail,
} from "../store/reports/mail";
import { failure, recordProblem } from "../store/statuses";
import { write } from "../store/transaction";
import { htmlDocument, reportHtml } from "./html";
import { isRunning, type Month, reportMonths } from "./months";
import { recipientAddresses, recipientStatusKey } from "./recipients";
import { clientReport } from "./report";
import { reportText } from "./text";

/** A month's report goes out on the morning after it. */
const MAILED_AFTER = 8 * HOUR;
const LOGO_ID = "logo@report";

interface Message {
  subject: string;
  text: string;
  parts: MailParts;
}

function mailedAt(month: Month): number {
  return month.end + MAILED_AFTER;
}

/** The report that goes out next, and when. */
export function nextMailing(site: Site): { month: Month; at: number } {
  const [running, last] = reportMonths(site);
  const isWanted = last && reportRecipients(site.id).some(({ addedAt }) => addedAt < last.end);
  const month = isWanted && mailedAt(last) > Date.now() ? last : running;
  return { month, at: mailedAt(month) };
}

function compose(site: Site, month: Month): Message {
  const report = clientReport(site, month);
  const { name, logo } = report.agency;
  const subject = `${report.siteName}: ${report.title}`;
  const html = htmlDocument(subject, reportHtml(report, { logoSource: `cid:${LOGO_ID}` }));
  const image = logo && { cid: LOGO_ID, filename: `logo.${logo.type}`, content: Buffer.from(logo.base64, "base64") };
  return { subject, text: reportText(report), parts: { html, fromName: name, attachments: image ? [image] : [] } };
}

/** Sending it again could give the client two, so a person decides. */
function recordUnknown(key: MailKey, month: Month, why: string): Promise<void> {
  const problem = namedProblem("mail-interrupted", {
    message: `The report for ${month.label} may not have reached ${key.address}, as ${why}.`,
    remedy: "If it has not, show that month under Client Report and send it.",
  });
  return write(() => {
    if (findReportMail(key)?.state !== "sent") saveReportMail(key, "unknown");
    recordProblem(recipientStatusKey(key.siteId, key.address), { ...failure(problem), level: "warning" });
  });
}

/** Nothing tries again what a person sent. */
function wordedFor(actor: Actor, problem: NamedProblem): NamedProblem {
  const remedy = "Send it again in a few minutes. If that fails too, an administrator can check the mail server.";
  return problem.retry && actor !== SCHEDULE ? { ...problem, remedy } : problem;
}

/** A message to one address, so that nobody sees the others. Returns its refusal, and throws if the server failed. */
async function mailOne(key: MailKey, month: Month, message: Message, actor: Actor): Promise<NamedProblem | undefined> {
  const status = recipientStatusKey(key.siteId, key.address);
  // Part of a month does not stand in for the whole.
  const isWhole = !isRunning(month);
  const isFirstTry = isWhole && !findReportMail(key);
  async function recordFailure(problem: NamedProblem): Promise<void> {
    if (isFirstTry) await write(() => deleteReportMail(key));
    await recordAttempt(status, wordedFor(actor, problem));
  }

  // Before it goes, so that a crash leaves word that it may have gone.
  if (isFirstTry) await write(() => saveReportMail(key, "sending"));
  const refusals = await mailEach([key.address], message.subject, message.text, message.parts).catch(async (error) => {
    const problem = problemOf(error);
    if (isWhole && problem.kind === "mail-interrupted") await recordUnknown(key, month, "the connection was cut");
    else await recordFailure(problem);
    throw error;
  });
  const refusal = refusals.get(key.address);
  if (refusal) await recordFailure(refusal);
  else {
    if (isWhole) await write(() => saveReportMail(key, "sent"));
    await recordAttempt(status);
  }
  return refusal;
}

interface Mailing {
  sent: string[];
  problems: NamedProblem[];
}

async function mailAll(site: Site, month: Month, addresses: string[], actor: Actor): Promise<Mailing> {
  const message = compose(site, month);
  const mailing: Mailing = { sent: [], problems: [] };
  try {
    for (const address of addresses) {
      const refusal = await mailOne({ siteId: site.id, month: month.key, address }, month, message, actor);
      if (refusal) mailing.problems.push(wordedFor(actor, refusal));
      else mailing.sent.push(address);
    }
  } catch (error) {
    // The rest would meet the same server.
    mailing.problems.push(wordedFor(actor, problemOf(error)));
  }
  if (mailing.sent.length > 0) {
    const summary = `Mailed the client report for ${month.label} to ${mailing.sent.join(", ")}.`;
    await recordActivity({ siteId: site.id, actor, kind: "report", summary });
  }
  return mailing;
}

const mailLock = (site: Site): string => `report-mail:${site.id}`;

/** Send Now, to one of the site's recipients or to all. Throws if it reached none. */
export async function mailReportNow(site: Site, monthKey: string, actor: Actor, only?: string): Promise<Mailing> {
  const month = reportMonths(site).find(({ key }) => key === monthKey);
  if (!month) throw new AppError("no-such-month");
  const addresses = recipientAddresses(site.id).filter((address) => address === (only ?? address));
  if (addresses.length === 0) throw new AppError("no-report-recipients");
  const mailing = await withLock(mailLock(site), () => mailAll(site, month, addresses, actor));
  const [problem] = mailing.problems;
  if (problem && mailing.sent.length === 0) throw new AppError(problem.kind, problem);
  return mailing;
}

/** Call under the site's lock, where a message that is still being sent can only be one that was cut off. */
async function dueAddresses(site: Site, month: Month): Promise<string[]> {
  const due: string[] = [];
  for (const { address, addedAt } of reportRecipients(site.id)) {
    const key = { siteId: site.id, month: month.key, address };
    const earlier = findReportMail(key);
    if (earlier?.state === "sending") await recordUnknown(key, month, "Mapwright stopped while sending it");
    if (earlier || addedAt >= month.end) continue;
    // The installation that the backup came from may have sent it.
    if (mailedAt(month) <= restoreGap().to) await recordUnknown(key, month, "a backup was restored");
    else if (mayAttempt(recipientStatusKey(site.id, address), mailedAt(month))) due.push(address);
  }
  return due;
}

/** Mails last month's report to each recipient who is still to get it. */
export async function mailDueReport(site: Site): Promise<void> {
  const month = reportMonths(site)[1];
  if (!month || mailedAt(month) > Date.now()) return;
  await withLock(mailLock(site), async () => {
    const addresses = await dueAddresses(site, month);
    if (addresses.length > 0) await mailAll(site, month, addresses, SCHEDULE);
  });
}
