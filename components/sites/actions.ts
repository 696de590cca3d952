"use server";

import * as z from "zod";
import { addRule } from "@/lib/pages/rules/rules";
import { interruptCrawl, pauseSite } from "@/lib/pipeline/crawling";
import { requestCrawl, requestDelivery, requestSubmit } from "@/lib/pipeline/requests";
import { recordSettingsChange } from "@/lib/sites/settings-log";
import { updateSettings } from "@/lib/sites/site";
import { defineAction } from "@/lib/web/action";

export const crawlSite = defineAction({
  permission: "site.crawl",
  async run(_input, { site, user }) {
    await requestCrawl(site.id, user);
    return {};
  },
});

export const interruptSiteCrawl = defineAction({
  permission: "site.crawl",
  input: z.object({ request: z.enum(["pause", "stop"]) }),
  async run({ request }, { site, user }) {
    await interruptCrawl(site, request, user);
    return {};
  },
});

export const checkSiteFiles = defineAction({
  permission: "site.publish",
  async run(_input, { site, user }) {
    await requestDelivery(site.id, user);
    return {};
  },
});

export const submitSiteChanges = defineAction({
  permission: "site.submit",
  async run(_input, { site, user }) {
    await requestSubmit(site.id, user);
    return {};
  },
});

export const setSitePaused = defineAction({
  permission: "site.settings",
  input: z.object({ paused: z.boolean() }),
  async run({ paused }, { site, user }) {
    return { notice: paused ? "Site paused." : "Site resumed.", undoId: await pauseSite(site, paused, user) };
  },
});

export const skipTrap = defineAction({
  permission: "urls.edit",
  input: z.object({ pattern: z.string().min(1) }),
  run: ({ pattern }, { site, user }) => addRule(site, { pattern, action: "skip", note: "A crawl trap" }, user),
});

const names = z.array(z.string().min(1)).default([]);

/** Takes a crawl's advice, and crawls again with it. */
export const adjustCrawling = defineAction({
  permission: "site.settings",
  input: z.object({ parameters: names, hosts: names, render: z.boolean().default(false) }),
  async run({ parameters, hosts, render }, { site, user }) {
    const { crawl } = site.settings;
    await updateSettings(site.id, {
      crawl: {
        dropParameters: [...new Set([...crawl.dropParameters, ...parameters])],
        renderHosts: [...new Set([...crawl.renderHosts, ...hosts])],
        render: render ? "on" : crawl.render,
      },
    });
    await recordSettingsChange(site, user, "crawling");
    await requestCrawl(site.id, user);
    return { notice: "Settings saved. The site is being crawled again." };
  },
});
