"use server";

import * as z from "zod";
import { inspectInGoogle } from "@/lib/coverage/inspect";
import { locateTypedUrl } from "@/lib/pages/input/typed-url";
import { requestCoverage } from "@/lib/pipeline/coverage";
import { defineAction } from "@/lib/web/action";

export const inspectUrl = defineAction({
  permission: "site.submit",
  input: z.object({ url: z.string() }),
  async run({ url }, { site }) {
    const verdict = await inspectInGoogle(site, locateTypedUrl(site.scope, url));
    if (!verdict) return { notice: "Google gave no verdict on this URL. Try again later.", tone: "warning" };
    return {
      notice: verdict.reason ? `Google says: “${verdict.reason}”.` : "Google has inspected the URL.",
      tone: "info",
    };
  },
});

export const updateCoverageNow = defineAction({
  permission: "site.submit",
  async run(_, { site }) {
    await requestCoverage(site);
    return { notice: "Fetching the latest clicks, and inspecting the URLs that are due.", tone: "info" };
  },
});
