"use server";

import * as z from "zod";
import { MOST_URLS } from "@/lib/base/fields";
import { markIntended } from "@/lib/monitor/intended";
import { readKeyPages } from "@/lib/monitor/key-pages";
import { checkIncidentAgain } from "@/lib/pipeline/monitoring";
import { monitoringSettings } from "@/lib/settings/monitoring-settings";
import { recordSettingsChange } from "@/lib/sites/settings-log";
import { updateSettings } from "@/lib/sites/site";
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
  input: monitoringSettings.extend({ keyPages: z.array(z.string()).max(1000) }),
  edits: { name: "monitoring", revision: (_, { site }) => monitoringRevision(site) },
  async run(input, { site, user }) {
    await updateSettings(site.id, { monitoring: { ...input, keyPages: readKeyPages(site, input.keyPages) } });
    await recordSettingsChange(site, user, "monitoring");
    return { notice: "Settings saved." };
  },
});
