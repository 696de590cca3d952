"use server";

import * as z from "zod";
import { authorise } from "@/lib/auth/access";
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
  input: generalSettings.extend({ name: siteName, publicUrl: z.string().optional() }),
  edits: { name: "general", revision: (_, { site }) => generalRevision(site) },
  async run({ name, timeZone, ...typed }, { site, user }) {
    const before = site.settings.general.publicUrl;
    const publicUrl = typed.publicUrl === undefined ? before : readPublicUrl(typed.publicUrl);
    if (publicUrl !== before) authorise(user, "delivery.edit", site.id);
    await renameSite(site, name);
    await updateSettings(site.id, { general: { timeZone, publicUrl } });
    if (publicUrl !== before) await forgetVerification(site.id);
    await recordSettingsChange(site, user, "general");
    return { notice: `Settings saved.${publicUrl === before ? "" : " Crawl and publish to use the new address."}` };
  },
});
