import * as z from "zod";
import { sendTestAlert } from "../../alerts/alerts";
import { editScheduleSecrets } from "../../alerts/secrets-log";
import { readScheduleSecrets, readTarget, type ScheduleSecrets, type Target } from "../../alerts/webhooks";
import { authorise } from "../../auth/access";
import { pauseSite } from "../../pipeline/crawling";
import { hookAddress } from "../../pipeline/hook";
import { nextRun } from "../../pipeline/schedule";
import { scheduleSettings } from "../../settings/schedule-settings";
import { saveSiteSchedule, scheduleForm } from "../../sites/schedule";
import { reloadSite, type Site } from "../../sites/site";
import { defineEndpoint } from "./endpoint";
import { patchOf, withFormLocks } from "./patch";
import { notice, secret, time } from "./schemas";

const shownTarget = z
  .object({ host: z.string(), allowPrivate: z.boolean() })
  .nullable()
  .describe("The rest of its URL is a secret.");
const typedTarget = z.object({ url: secret.max(2000), allowPrivate: z.boolean().default(false) }).nullable();

const schedule = scheduleSettings.extend({
  paused: z.boolean(),
  timeZone: z.string().describe("It is changed in the settings."),
  nextRunAt: time.nullable(),
  webhook: shownTarget,
  heartbeat: shownTarget,
  hookUrl: z.string(),
  hasHookSecret: z.boolean(),
});

const schedulePatch = patchOf(
  scheduleForm.extend({
    paused: z.boolean(),
    webhook: typedTarget,
    heartbeat: typedTarget,
    hookSecret: secret.regex(/^[!-~]{32,200}$/, "Use 32 to 200 random characters, with no spaces.").nullable(),
  }),
);

function scheduleOf(site: Site): z.input<typeof schedule> {
  const { webhook, heartbeat, hookSecret } = readScheduleSecrets(site.id);
  const shown = (target?: Target): z.input<typeof shownTarget> =>
    target ? { host: new URL(target.url).host, allowPrivate: target.allowPrivate } : null;
  return {
    ...site.settings.schedule,
    paused: site.paused,
    timeZone: site.settings.general.timeZone,
    nextRunAt: nextRun(site) ?? null,
    webhook: shown(webhook),
    heartbeat: shown(heartbeat),
    hookUrl: hookAddress(site),
    hasHookSecret: hookSecret !== undefined,
  };
}

async function readSecrets(body: z.output<typeof schedulePatch>): Promise<ScheduleSecrets> {
  const secrets: ScheduleSecrets = body.hookSecret === undefined ? {} : { hookSecret: body.hookSecret ?? undefined };
  for (const name of ["webhook", "heartbeat"] as const) {
    const typed = body[name];
    if (typed !== undefined) secrets[name] = typed ? await readTarget(typed.url, typed.allowPrivate, name) : undefined;
  }
  return secrets;
}

export const scheduleEndpoints = {
  getSchedule: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/schedule",
    summary: "Say when a site runs by itself, and where its alerts go",
    permission: "site.settings",
    returns: schedule,
    run: ({ site }) => scheduleOf(site),
  }),
  changeSchedule: defineEndpoint({
    method: "PATCH",
    path: "/sites/{siteId}/schedule",
    summary: "Change the fields that are named. Only administrators may name webhook, heartbeat or hookSecret",
    permission: "site.settings",
    body: schedulePatch,
    returns: schedule,
    async run({ site: given, user, body }) {
      const { paused, webhook, heartbeat, hookSecret, ...form } = body;
      const namesSecret = [webhook, heartbeat, hookSecret].some((value) => value !== undefined);
      if (namesSecret) authorise(user, "credentials.edit", given.id);
      const secrets = await readSecrets(body);
      return withFormLocks(given, ["schedule", "target"], async (site) => {
        // First, as it alone can still be refused.
        if (Object.keys(form).length > 0) await saveSiteSchedule(site, form, user);
        if (namesSecret) await editScheduleSecrets(site.id, secrets, user);
        if (paused !== undefined) await pauseSite(reloadSite(site), paused, user);
        return scheduleOf(reloadSite(site));
      });
    },
  }),
  testAlerts: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/schedule/test-alert",
    summary: "Send a test alert to the site's recipients and webhook",
    permission: "site.settings",
    returns: z.object({ notice }),
    run: async ({ site }) => ({ notice: `A test went ${await sendTestAlert(site)}.` }),
  }),
};
