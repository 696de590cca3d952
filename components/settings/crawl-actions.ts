"use server";

import { authorise } from "@/lib/auth/access";
import { storeCrawling } from "@/lib/pipeline/save-settings";
import { crawlForm } from "@/lib/sites/crawl-form";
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
    return { notice: await storeCrawling(site, input, user) };
  },
});
