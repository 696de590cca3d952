"use server";

import * as z from "zod";
import { sitePath } from "@/lib/base/paths";
import { requestCrawl, requestPublish } from "@/lib/pipeline/requests";
import { requestPreview } from "@/lib/publish/jobs";
import {
  chooseMediaItem,
  mediaExclusion,
  suppliedDetails,
  suppliedVideo,
  supplyVideoDetails,
} from "@/lib/publish/media/choices";
import { resumePublishing } from "@/lib/publish/versions/restore";
import { guideAfterFirstPublication } from "@/lib/sites/setup-steps";
import { defineAction } from "@/lib/web/action";

export const publish = defineAction({
  permission: "site.publish",
  input: z.object({ force: z.boolean().default(false), approval: z.string() }),
  async run({ force, approval }, { site, user }) {
    await requestPublish(site.id, user, { force, approval });
    await guideAfterFirstPublication(site);
    return {};
  },
});

export const crawlAgain = defineAction({
  permission: "site.crawl",
  async run(_, { site, user }) {
    await requestCrawl(site.id, user);
    return { notice: "Crawling again.", redirect: sitePath(site.id) };
  },
});

export const resume = defineAction({
  permission: "site.publish",
  async run(_, { site, user }) {
    await resumePublishing(site.id, user);
    return { notice: "Automatic publishing is on again, from the next crawl." };
  },
});

export const previewAgain = defineAction({
  permission: "site.view",
  async run(_, { site }) {
    await requestPreview(site.id);
    return {};
  },
});

export const setMediumExcluded = defineAction({
  permission: "urls.edit",
  input: mediaExclusion,
  run: (choice, { site, user }) => chooseMediaItem(site, choice, user),
});

export const saveVideoDetails = defineAction({
  permission: "urls.edit",
  input: suppliedVideo,
  edits: { name: "video", revision: ({ pageId, url }, { site }) => suppliedDetails(site, pageId, url) },
  async run(details, { site, user }) {
    await supplyVideoDetails(site, details, user);
    return { notice: "Video details saved." };
  },
});
