"use server";

import * as z from "zod";
import { dateSettingsForm, previewReading, saveDateSettings } from "@/lib/crawl/date-settings";
import { defineAction } from "@/lib/web/action";

export const saveOrPreview = defineAction({
  permission: "site.settings",
  input: dateSettingsForm.extend({ page: z.string(), intent: z.enum(["save", "preview"]).default("save") }),
  edits: { name: "dates", revision: ({ intent }, { site }) => (intent === "save" ? site.settings.dates : undefined) },
  async run({ intent, page, ...settings }, { site, user }) {
    if (intent === "preview") return { data: await previewReading(site, page, settings) };
    await saveDateSettings(site, settings, user);
    return { notice: "Settings saved. They apply from the next crawl, and a new selector updates no lastmod." };
  },
});
