"use server";

import * as z from "zod";
import { forgetVerification } from "@/lib/deliver/delivery";
import { generalSettings } from "@/lib/settings/crawl-settings";
import { renameSite } from "@/lib/sites/edit";
import { readPublicUrl } from "@/lib/sites/settings-forms";
import { recordSettingsChange } from "@/lib/sites/settings-log";
import { siteName, updateSettings } from "@/lib/sites/site";
import { defineAction } from "@/lib/web/action";
import { generalRevision } from "@/lib/web/form-revisions";

export const saveGeneralSettings = defineAction({
  permission: "site.settings",
  input: generalSettings.pick({ timeZone: true }).extend({ name: siteName }),
  edits: { name: "general", revision: (_, { site }) => generalRevision(site) },
  async run({ name, timeZone }, { site, user }) {
    await renameSite(site, name);
    await updateSettings(site.id, { general: { timeZone } });
    await recordSettingsChange(site, user, "general");
    return { notice: "Settings saved." };
  },
});

export const savePublicUrl = defineAction({
  permission: "delivery.edit",
  input: z.object({ publicUrl: z.string() }),
  edits: { name: "general", revision: (_, { site }) => generalRevision(site) },
  async run(typed, { site, user }) {
    const publicUrl = readPublicUrl(typed.publicUrl);
    if (publicUrl === site.settings.general.publicUrl) return { notice: "Settings saved." };
    await updateSettings(site.id, { general: { publicUrl } });
    await forgetVerification(site.id);
    await recordSettingsChange(site, user, "general");
    return { notice: "Settings saved. Crawl and publish to use the new URL." };
  },
});
