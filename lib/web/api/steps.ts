import * as z from "zod";
import { AppError } from "../../base/errors";
import { interruptCrawl } from "../../pipeline/crawling";
import { requestCrawl, requestPublish, requestQuickCheck, requestSubmit } from "../../pipeline/requests";
import { latestCrawl } from "../../store/crawl/crawls";
import { defineEndpoint } from "./endpoint";
import { job, jobOf } from "./jobs";
import { addresses, notice, pathsOf, problem, time } from "./schemas";

const crawl = z.object({
  id: z.int(),
  state: z.enum(["running", "paused", "finished", "failed"]),
  phase: z.string(),
  complete: z.boolean().describe("Every known URL was dealt with."),
  cutShortBy: z.string().nullable(),
  startedAt: time,
  finishedAt: time.nullable(),
  found: z.int(),
  fetched: z.int(),
  listed: z.int(),
  errors: z.int(),
  added: z.int(),
  changed: z.int(),
  removed: z.int(),
  problem: problem.nullable(),
  notes: z.array(problem),
});

export const stepEndpoints = {
  getCrawl: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/crawl",
    summary: "Give the progress or result of the latest full crawl",
    permission: "site.view",
    returns: crawl,
    run({ site }) {
      const latest = latestCrawl(site.id);
      if (latest) return latest;
      throw new AppError("no-such-crawl", { message: "No crawl has begun yet.", remedy: "Start one, or wait for it." });
    },
  }),
  crawl: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/crawl",
    summary: "Start or resume a full crawl, or check only some URLs",
    permission: "site.crawl",
    body: z.strictObject({ urls: addresses.optional() }),
    status: 202,
    returns: job,
    async run({ site, user, body: { urls } }) {
      const asked = urls ? requestQuickCheck(site.id, pathsOf(site, urls), user) : requestCrawl(site.id, user);
      return jobOf(site.id, await asked);
    },
  }),
  interruptCrawl: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/crawl/interrupt",
    summary: "Pause or stop the full crawl",
    permission: "site.crawl",
    body: z.strictObject({ request: z.enum(["pause", "stop"]) }),
    status: 202,
    returns: z.object({ notice }),
    async run({ site, user, body }) {
      await interruptCrawl(site, body.request, user);
      return { notice: `The crawl has been asked to ${body.request}.` };
    },
  }),
  publish: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/publish",
    summary: "Publish the sitemaps, then deliver and verify them",
    permission: "site.publish",
    body: z.strictObject({
      force: z.boolean().default(false).describe("Publish even if the safety check would hold it."),
    }),
    status: 202,
    returns: job,
    run: async ({ site, user, body }) => jobOf(site.id, await requestPublish(site.id, user, body)),
  }),
  submit: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/submit",
    summary: "Tell the site's engines what changed, or send only some URLs",
    permission: "site.submit",
    body: z.strictObject({
      urls: addresses.optional(),
      everything: z.boolean().default(false).describe("Also send what the engines have accepted before."),
    }),
    status: 202,
    returns: job,
    async run({ site, user, body: { urls, everything } }) {
      return jobOf(site.id, await requestSubmit(site.id, user, { paths: urls && pathsOf(site, urls), everything }));
    },
  }),
  getJob: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/jobs/{id}",
    summary: "Say how far a crawl, publication or submission has got",
    permission: "site.view",
    returns: job,
    run: ({ site, id }) => jobOf(site.id, id),
  }),
};
