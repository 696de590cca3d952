"use server";

import { isDeepStrictEqual } from "node:util";
import { authorise } from "@/lib/auth/access";
import { rejudge } from "@/lib/pages/jobs";
import { crawlForm, readCrawlForm } from "@/lib/sites/crawl-form";
import { recordSettingsChange } from "@/lib/sites/settings-log";
import { updateSettings } from "@/lib/sites/site";
import { defineAction } from "@/lib/web/action";
import { crawlingRevision } from "@/lib/web/form-revisions";

export const saveCrawlSettings = defineAction({
  permission: "site.settings",
  input: crawlForm,
  edits: {
    name: "crawling",
    revision: (_, { site }) => crawlingRevision(site),
    together: [["speed.quietFrom", "speed.quietTo"]],
  },
  async run(input, { site, user }) {
    if (input.speed) authorise(user, "speed.edit", site.id);
    const { settings } = await updateSettings(site.id, readCrawlForm(site, input));
    await recordSettingsChange(site, user, "crawling");
    if (isDeepStrictEqual(settings.listing, site.settings.listing)) {
      return { notice: "Settings saved. They apply from the next crawl." };
    }
    const done = (await rejudge(site.id)) === "done";
    return { notice: `Settings saved. The URLs ${done ? "have been" : "are being"} judged again.` };
  },
});
