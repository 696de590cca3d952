import * as z from "zod";
import { type Fields, Hidden } from "../activity/changes";
import { AppError, problemOf } from "../base/errors";
import { typedName } from "../base/fields";
import { type MailParts, type Refusals, sendMail } from "../http/smtp";
import { appAddress, defineSetting } from "../settings/app-settings";
import { seal, unseal } from "../settings/secrets";
import type { Site } from "../sites/site";
import { allowRetry, forgetStatus, type StatusKey } from "../store/statuses";
import { write } from "../store/transaction";
import { recordAttempt } from "./attempts";

const mailSettings = z.object({
  host: z.string().default(""),
  port: z.int().default(587),
  security: z.enum(["starttls", "tls", "none"]).default("starttls"),
  user: z.string().default(""),
  from: z.string().default(""),
  allowPrivate: z.boolean().default(false),
  digest: z.boolean().default(true),
  /** For the sites that name none of their own. */
  recipients: z.array(z.email()).default([]),
});

export type MailSettings = z.infer<typeof mailSettings>;

/** An empty server turns e-mail off. */
export const mailForm = mailSettings
  .extend({
    host: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^([\p{L}\p{N}_.-]*|[\da-f:]*::[\da-f:]*)$/u, "Give just the name, such as smtp.example.com."),
    port: z.int().min(1).max(65_535),
    user: typedName,
    from: z.string().trim(),
    password: z.string(),
    recipients: z.array(z.string()).max(50).default([]),
  })
  .refine(({ host, from }) => !host || z.email().safeParse(from).success, {
    path: ["from"],
    error: "Give an e-mail address, such as mapwright@example.com.",
  });

const stored = defineSetting("mail", mailSettings.extend({ sealedPassword: z.string().default("") }).prefault({}));

export const MAIL_SERVER: StatusKey = { siteId: null, subject: "mail-server" };

/** Safe to show: the password is left out. */
export function readMailSettings(): MailSettings & { hasPassword: boolean } {
  const { sealedPassword, ...settings } = stored.get();
  return { ...settings, hasPassword: sealedPassword !== "" };
}

/** For the activity log. */
export function mailFields(): Fields {
  const { host, port, security, user, from, allowPrivate, digest, recipients, sealedPassword } = stored.get();
  return {
    ...{ "Mail server": host, Port: port, Security: security, "Private address": allowPrivate },
    ...{ "User name": user, Password: new Hidden(sealedPassword), From: from, "Weekly digest": digest },
    "Default recipients": recipients,
  };
}

export function sealedMailPassword(): string {
  return stored.get().sealedPassword;
}

export function mailIsSetUp(): boolean {
  return stored.get().host !== "";
}

/** The default recipients look after real sites, and get no mail about the sample. */
export function recipientsOf({ sample, settings: { schedule } }: Site): string[] {
  return schedule.recipients.length > 0 || sample ? schedule.recipients : stored.get().recipients;
}

export function digestIsOn(): boolean {
  return mailIsSetUp() && stored.get().digest;
}

/** An empty password keeps the stored one, but never for another host or port. */
export async function saveMailSettings(settings: MailSettings, password: string): Promise<void> {
  const before = stored.get();
  const sameServer = before.host === settings.host && before.port === settings.port;
  const kept = sameServer && settings.user ? before.sealedPassword : "";
  if (settings.host && settings.user && !password && !kept) {
    const remedy = before.sealedPassword ? "Enter it again: it is never sent to another server." : "Enter it.";
    throw new AppError("mail-password", { message: "The password is missing.", remedy, field: "password" });
  }
  await stored.set({ ...settings, sealedPassword: password ? seal(password) : kept });
  await write(() => {
    if (!settings.host) forgetStatus(MAIL_SERVER);
    allowRetry("mail-server");
    allowRetry("recipient");
    allowRetry("report");
  });
}

/** Returns the recipients that the server did not take. Any other failure is the server's status, and is thrown. */
export async function mailEach(to: string[], subject: string, text: string, parts?: MailParts): Promise<Refusals> {
  const { sealedPassword, from, ...server } = stored.get();
  if (!server.host) throw new AppError("no-mail");
  try {
    const password = sealedPassword && z.string().parse(unseal(sealedPassword));
    const refusals = await sendMail(
      { ...server, password, clientUrl: appAddress() },
      { ...parts, from, to, subject, text },
    );
    await recordAttempt(MAIL_SERVER);
    return refusals;
  } catch (error) {
    await recordAttempt(MAIL_SERVER, problemOf(error));
    throw error;
  }
}

/** Throws unless the server takes it for every recipient. */
export async function mailTo(to: string[], subject: string, text: string): Promise<void> {
  const [refusal] = (await mailEach(to, subject, text)).values();
  if (refusal) throw new AppError(refusal.kind, refusal);
}
