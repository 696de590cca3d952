"use server";

import * as z from "zod";
import { can } from "@/lib/auth/permissions";
import { isDiscoverable } from "@/lib/deliver/advice";
import { deliveryState } from "@/lib/deliver/state";
import { startEngines } from "@/lib/pipeline/setup-engines";
import { saveSiteSchedule, scheduleForm } from "@/lib/sites/schedule";
import { LATER_STEPS, passStep } from "@/lib/sites/setup-steps";
import { needsAccount, SERVICE_KINDS } from "@/lib/submit/engines/kinds";
import { defineAction } from "@/lib/web/action";

export const skipStep = defineAction({
  permission: "site.settings",
  input: z.object({ step: z.enum(LATER_STEPS) }),
  async run({ step }, { site }) {
    await passStep(site.id, step);
    return {};
  },
});

export const chooseEngines = defineAction({
  permission: "site.submit",
  input: z.object({ kinds: z.array(z.enum(SERVICE_KINDS)).max(SERVICE_KINDS.length).default([]) }),
  async run({ kinds }, { site, user }) {
    const allowed = kinds.filter((kind) => !needsAccount(kind) || can(user, "credentials.edit"));
    const failures = await startEngines(site, allowed, user);
    await passStep(site.id, "engines");
    return failures.length > 0 ? { notice: failures.join(" "), tone: "warning" } : {};
  },
});

export const finishSetup = defineAction({
  permission: "site.settings",
  input: scheduleForm.pick({ frequency: true, time: true, weekday: true, cron: true, recipients: true }),
  edits: { name: "schedule", revision: (_, { site }) => site.settings.schedule },
  async run(input, { site, user }) {
    await saveSiteSchedule(site, input, user);
    await passStep(site.id, "schedule");
    if (isDiscoverable(deliveryState(site).discovery)) return { notice: "The site is set up." };
    return { notice: "The schedule is saved. The sitemap has yet to be seen on the site.", tone: "info" };
  },
});
