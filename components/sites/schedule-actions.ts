"use server";

import * as z from "zod";
import { recordActivity } from "@/lib/activity/record";
import { sendTestAlert } from "@/lib/alerts/alerts";
import { editScheduleSecrets } from "@/lib/alerts/secrets-log";
import { readTarget } from "@/lib/alerts/webhooks";
import { renewHook } from "@/lib/pipeline/hook";
import { saveSiteSchedule, scheduleForm } from "@/lib/sites/schedule";
import { defineAction } from "@/lib/web/action";
import { targetRevision } from "@/lib/web/form-revisions";

export const saveSchedule = defineAction({
  permission: "site.settings",
  input: scheduleForm,
  edits: { name: "schedule", revision: (_, { site }) => site.settings.schedule },
  async run(input, { site, user }) {
    await saveSiteSchedule(site, input, user);
    return { notice: "Settings saved." };
  },
});

export const testAlerts = defineAction({
  permission: "site.settings",
  run: async (_input, { site }) => ({ notice: `A test went ${await sendTestAlert(site)}.` }),
});

const target = z.enum(["webhook", "heartbeat"]);

export const saveTarget = defineAction({
  permission: "credentials.edit",
  input: z.object({ target, url: z.string(), allowPrivate: z.boolean() }),
  edits: {
    name: "target",
    revision: ({ target }, { site }) => targetRevision(site.id, target),
    together: [["url", "server"]],
  },
  async run({ target, url, allowPrivate }, { site, user }) {
    await editScheduleSecrets(site.id, { [target]: await readTarget(url, allowPrivate, "url") }, user);
    return { notice: "URL saved." };
  },
});

export const removeSecret = defineAction({
  permission: "credentials.edit",
  input: z.object({ secret: z.enum([...target.options, "hookSecret"]) }),
  async run({ secret }, { site, user }) {
    await editScheduleSecrets(site.id, { [secret]: undefined }, user);
    return { notice: secret === "hookSecret" ? "The hook is off." : "URL removed." };
  },
});

export const makeHookSecret = defineAction({
  permission: "credentials.edit",
  async run(_input, { site, user }) {
    const data = await renewHook(site);
    await recordActivity({ siteId: site.id, actor: user, kind: "site.settings", summary: "Made a new hook secret." });
    return { data };
  },
});
