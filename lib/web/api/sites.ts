import * as z from "zod";
import { AppError } from "../../base/errors";
import { deliveryState } from "../../deliver/state";
import { healthSummary } from "../../health/health";
import { addSite } from "../../pipeline/add-site";
import { requestDeletion } from "../../sites/delete";
import { type AddressQuestion, typedAddress } from "../../sites/locate-site";
import { getSite, type Site, siteName } from "../../sites/site";
import { needsAttention } from "../../status/attention";
import { publishedAt } from "../../status/publishing";
import { listSites, SITE_SORTS, SITE_STATUSES } from "../../status/site-list";
import { siteStatuses } from "../../status/statuses";
import { siteWork } from "../../status/work";
import { lastFinishedCrawl } from "../../store/crawl/crawls";
import { apiGroupCounts } from "../../store/pages/counts";
import { heldPublication } from "../../store/publish/holds";
import { defineEndpoint } from "./endpoint";
import { notice, paged, paging, placeIn, time, windowOf } from "./schemas";

const siteAnswer = z.object({
  id: z.int(),
  name: z.string(),
  url: z.string(),
  paused: z.boolean(),
  busy: z.boolean().describe("Work is running or about to."),
  counts: z.object({
    all: z.int(),
    listed: z.int(),
    excluded: z.int(),
    waiting: z.int(),
    "left-out": z.int(),
    error: z.int(),
  }),
  crawledAt: time.nullable(),
  liveVersion: z.int().nullable(),
  publishedAt: time.nullable(),
  held: z
    .object({ since: time, holds: z.array(z.object({ code: z.string(), message: z.string() })) })
    .nullable()
    .describe("The publication that the safety check is holding."),
  delivery: z.object({ status: z.string(), summary: z.string(), next: z.string().nullable() }),
  health: z.object({ critical: z.int(), recommended: z.int(), unchecked: z.int() }).nullable(),
  attention: z.array(z.object({ topic: z.string(), level: z.string(), message: z.string(), remedy: z.string() })),
  statuses: z
    .array(
      z.object({
        subject: z.string(),
        item: z.string().describe("Which one, where there are several, such as an engine's id."),
        state: z.enum(["good", "bad", "unknown"]),
        off: z.boolean().describe("It is turned off, so its problem is neither shown nor alerted."),
        observedAt: time.nullable(),
        since: time.nullable(),
        problem: z.object({ cause: z.string(), message: z.string(), remedy: z.string() }).nullable(),
      }),
    )
    .describe("The latest evidence on each subject. One that is missing has never been observed."),
});

function describeSite(site: Site): z.input<typeof siteAnswer> {
  const statuses = siteStatuses(site);
  return {
    ...site,
    statuses,
    busy: siteWork(site.id).busy,
    counts: apiGroupCounts(site.id),
    crawledAt: lastFinishedCrawl(site.id)?.finishedAt ?? null,
    publishedAt: publishedAt(site) ?? null,
    held: heldPublication(site.id) ?? null,
    delivery: deliveryState(site),
    health: healthSummary(site) ?? null,
    attention: needsAttention(site, statuses),
  };
}

/** Where the screen would ask, the API refuses and says what to add. */
function refusalFor(question: AddressQuestion): AppError {
  if (question.ask === "folder") {
    const remedy = `Send it again with "folder" set to one of ${question.folders.join(", ")}.`;
    return new AppError("folder-needed", { message: "That URL is inside a site.", remedy });
  }
  const remedy = `To add it anyway, send "${question.ask === "private" ? "allowPrivate" : "evenIfDown"}": true.`;
  return new AppError(question.problem.kind, { message: question.problem.message, remedy });
}

export const siteEndpoints = {
  listSites: defineEndpoint({
    method: "GET",
    path: "/sites",
    summary: "List the sites that the token's user can open",
    permission: "signed-in",
    query: paging.extend({
      s: z.string().default("").describe("Looked for in names and URLs."),
      status: z.enum(SITE_STATUSES).optional(),
      sort: z.enum(SITE_SORTS).default("name"),
      order: z.enum(["asc", "desc"]).default("asc"),
    }),
    returns: paged.extend({ items: z.array(siteAnswer) }),
    async run({ user, query }) {
      const { rows } = await listSites(user, query);
      const { skip, take } = windowOf(query);
      const items = rows.slice(skip, skip + take).map(({ site }) => describeSite(site));
      return { items, ...placeIn(rows.length, query) };
    },
  }),
  addSite: defineEndpoint({
    method: "POST",
    path: "/sites",
    summary: "Add a site and start its first crawl",
    permission: "sites.add",
    body: typedAddress.extend({ name: siteName.optional() }).strict(),
    returns: siteAnswer.extend({ created: z.boolean().describe("False when the site had been added before.") }),
    async run({ user, body }) {
      const result = await addSite(body, user);
      if ("ask" in result) throw refusalFor(result);
      return { ...describeSite(getSite(result.id)), created: result.created };
    },
  }),
  getSite: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}",
    summary: "Say where a site stands",
    permission: "site.view",
    returns: siteAnswer,
    run: ({ site }) => describeSite(site),
  }),
  deleteSite: defineEndpoint({
    method: "DELETE",
    path: "/sites/{siteId}",
    summary: "Delete a site and all that is known of it",
    permission: "site.delete",
    status: 202,
    returns: z.object({ notice }),
    async run({ site, user }) {
      await requestDeletion(site, user);
      return { notice: `${site.name} is being deleted.` };
    },
  }),
};
