import * as z from "zod";
import { TOPICS } from "../../health/checks";
import { listFindings } from "../../health/findings";
import { LEVELS, siteHealth } from "../../health/health";
import { refreshHealth } from "../../pipeline/audits";
import { defineEndpoint } from "./endpoint";
import { paged, paging, placeIn, problem, time, windowOf } from "./schemas";

const topic = z.enum(TOPICS);
const state = z
  .enum(["current", "checking", "crawling", "never-crawled", "failed"])
  .describe("Unless it is current, the results are the last that there were. Asking starts a check that is due.");

const check = z.object({
  topic,
  level: z.enum(LEVELS),
  title: z.string(),
  found: z.string(),
  count: z.int(),
  reasons: z.array(z.object({ reason: z.string(), label: z.string(), count: z.int() })),
});

export const healthEndpoints = {
  getHealth: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/health",
    summary: "Give the checks of Site Health, the worst first",
    permission: "site.view",
    returns: z.object({
      state,
      problem: problem.nullable().default(null),
      crawledAt: time.nullable(),
      doubt: z.string().nullable().describe("Why checks that found nothing have not passed."),
      checks: z.array(check),
    }),
    async run({ site }) {
      const audit = await refreshHealth(site);
      const { crawledAt = null, doubt = null, checks = [] } = siteHealth(site) ?? {};
      return { ...audit, crawledAt, doubt, checks };
    },
  }),
  listFindings: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/health/findings",
    summary: "List what one check found",
    permission: "site.view",
    query: paging.extend({ topic, reason: z.string().optional() }),
    returns: paged.extend({
      state,
      items: z.array(
        z.object({ pageId: z.int(), path: z.string(), title: z.string(), reason: z.string(), detail: z.string() }),
      ),
    }),
    async run({ site, query }) {
      const audit = await refreshHealth(site);
      const reasons = siteHealth(site)?.checks.find((one) => one.topic === query.topic)?.reasons ?? [];
      const { rows, total } = listFindings(
        site.id,
        { topic: query.topic, reasons },
        { reason: query.reason, ...windowOf(query) },
      );
      return { state: audit.state, items: rows, ...placeIn(total, query) };
    },
  }),
};
