"use server";

import * as z from "zod";
import { robotsTrial, tryRobots } from "@/lib/health/robots-tester";
import { addPages } from "@/lib/pages/add";
import { chooseUrls } from "@/lib/pages/choices/choices";
import { locateTypedUrl } from "@/lib/pages/input/typed-url";
import { requestQuickCheck } from "@/lib/pipeline/requests";
import { askSite } from "@/lib/redirects/live-answer";
import { defineAction } from "@/lib/web/action";

const input = z.object({ url: z.string() });

export const askLive = defineAction({
  permission: "site.crawl",
  quiet: true,
  input,
  run: async ({ url }, { site }) => ({ data: await askSite(site, url) }),
});

export const testRobots = defineAction({
  permission: "site.view",
  quiet: true,
  input: robotsTrial,
  run: async (trial, { site }) => ({ data: await tryRobots(site, trial) }),
});

export const recrawlUrl = defineAction({
  permission: "site.crawl",
  input,
  async run({ url }, { site, user }) {
    const location = locateTypedUrl(site.scope, url);
    await addPages(site, [location]);
    await requestQuickCheck(site.id, [location.path], user);
    return { notice: "Crawling it. The result will show below.", tone: "info" };
  },
});

/** For an address that was excluded before any crawl met it, and so is not in the list. */
export const liftExclusion = defineAction({
  permission: "urls.edit",
  input,
  run: ({ url }, { site, user }) =>
    chooseUrls(site, { paths: [locateTypedUrl(site.scope, url).path] }, { kind: "reset" }, user),
});
