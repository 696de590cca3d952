"use server";

import * as z from "zod";
import { requestDelivery, requestFeedback, requestSubmit } from "@/lib/pipeline/requests";
import { answerBackfillOffer } from "@/lib/submit/engines/manage";
import { submitPlan } from "@/lib/submit/plan";
import { defineAction } from "@/lib/web/action";

export const submit = defineAction({
  permission: "site.submit",
  input: z.object({ everything: z.boolean().default(false) }),
  async run({ everything }, { site, user }) {
    const { hasChanges, ownSitemap } = await submitPlan(site);
    await requestSubmit(site.id, user, { everything });
    if (hasChanges || everything) return { notice: "Submit has started.", tone: "info" };
    if (ownSitemap)
      return { notice: "The site's own sitemap is being checked, and is sent if it changed.", tone: "info" };
    return { notice: "Nothing new: every published change has been submitted.", tone: "info" };
  },
});

export const sendBackfill = defineAction({
  permission: "site.submit",
  input: z.object({ engineId: z.int(), wanted: z.boolean() }),
  async run({ engineId, wanted }, { site, user }) {
    await answerBackfillOffer(site.id, engineId, wanted);
    if (!wanted) return { notice: "Only changes will be submitted. “Submit Everything Again” is under Advanced." };
    await requestSubmit(site.id, user);
    return { notice: "The other URLs are on their way.", tone: "info" };
  },
});

export const checkKeyFile = defineAction({
  permission: "site.submit",
  async run(_, { site, user }) {
    await requestDelivery(site.id, user);
    return { notice: "Looking for the key file.", tone: "info" };
  },
});

export const askForFeedback = defineAction({
  permission: "site.submit",
  async run(_, { site }) {
    await requestFeedback(site.id);
    return {};
  },
});
