"use server";

import * as z from "zod";
import { MOST_URLS } from "@/lib/base/fields";
import { markIntended } from "@/lib/monitor/intended";
import { checkIncidentAgain } from "@/lib/pipeline/monitoring";
import { monitoringForm, storeMonitoring } from "@/lib/pipeline/save-settings";
import { defineAction } from "@/lib/web/action";
import { monitoringRevision } from "@/lib/web/form-revisions";

export const checkAgain = defineAction({
  permission: "site.crawl",
  input: z.object({ incidentId: z.int() }),
  async run({ incidentId }, { site, user }) {
    await checkIncidentAgain(site, incidentId, user);
    return { notice: "The check has started. The incident ends if every page is repaired.", tone: "info" };
  },
});

export const markIncidentIntended = defineAction({
  permission: "urls.edit",
  input: z.object({ incidentId: z.int(), total: z.int().min(0).max(MOST_URLS) }),
  async run({ incidentId, total }, { site, user }) {
    return { notice: "Marked as intended.", undoId: await markIntended(site, { id: incidentId, total }, user) };
  },
});

export const saveMonitoring = defineAction({
  permission: "site.settings",
  input: monitoringForm,
  edits: { name: "monitoring", revision: (_, { site }) => monitoringRevision(site) },
  async run(input, { site, user }) {
    return { notice: await storeMonitoring(site, input, user) };
  },
});
