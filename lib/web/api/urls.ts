import * as z from "zod";
import { isNotFetched } from "../../listing/cleanup";
import { API_GROUPS, apiGroup, VERDICTS } from "../../listing/reasons";
import { chooseUrls } from "../../pages/choices/choices";
import { clicksOfSelection } from "../../pages/choices/clicks";
import { listSelectedPaths, type Selection } from "../../pages/choices/selection";
import { sentences } from "../../pages/edit-result";
import { ALL_VERDICTS, listQuery, urlFilter } from "../../pages/list/filter";
import { listUrls } from "../../pages/list/list";
import { clicksWarning } from "../../pages/verdicts/preview-words";
import type { Site } from "../../sites/site";
import { publicUrl } from "../../urls/scope";
import { defineEndpoint } from "./endpoint";
import { addresses, notice, paged, paging, pathsOf, placeIn, time } from "./schemas";

const urlAnswer = z.object({
  id: z.int(),
  url: z.string(),
  path: z.string(),
  title: z.string(),
  status: z.enum(API_GROUPS),
  reason: z.enum(ALL_VERDICTS).describe("`listed` for a URL in the sitemap, or why it is not there."),
  evidence: z.string().nullable(),
  notFetched: z.boolean().describe("The reason is that of others like it, one of which `evidence` names."),
  httpStatus: z.int().nullable(),
  date: time.nullable(),
  changefreq: z.string().nullable(),
  priority: z.number().nullable(),
  linkCount: z.int(),
  note: z.string().nullable(),
  foundAt: time,
  google: z.enum(["indexed", "not-indexed", "not-inspected"]).describe("Google's verdict, as of `googleInspectedAt`."),
  googleReason: z.string().nullable(),
  googleInspectedAt: time.nullable(),
  googleCrawledAt: time.nullable(),
  googleCanonical: z.string().nullable(),
  clicks: z.int().nullable().describe("In Google's results over 28 days. Null until the site's clicks are fetched."),
  impressions: z.int().nullable(),
});

const choice = z
  .strictObject({
    action: z.enum(["exclude", "include", "approve", "reset"]),
    ids: z.array(z.int()).min(1).max(1000).optional(),
    urls: addresses.optional(),
    filter: urlFilter.strict().optional().describe("Every URL that matches. An empty filter matches all."),
  })
  .refine(({ ids, urls, filter }) => [ids, urls, filter].filter(Boolean).length === 1, {
    message: "Give exactly one of ids, urls and filter.",
  });

async function selectionOf(site: Site, { ids = [], urls, filter }: z.output<typeof choice>): Promise<Selection> {
  if (filter) return { filter };
  return { paths: urls ? pathsOf(site, urls) : await listSelectedPaths(site.id, { ids }, "Use a filter.") };
}

export const urlEndpoints = {
  listUrls: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/urls",
    summary: "List a site's URLs, each with the reason why it is in or out",
    permission: "site.view",
    query: paging.extend(listQuery.omit({ page: true }).shape),
    returns: paged.extend({
      items: z.array(urlAnswer),
      more: z.boolean().describe("A broad search stopped at `total` matches. Send thorough=true for all of them."),
    }),
    async run({ site, query }) {
      const { rows, total, more, page } = await listUrls(site.id, query, query.perPage);
      // Past the end, the screen shows the last page; a program needs an empty one.
      const items = (page === query.page ? rows : []).map((row) => ({
        ...row,
        url: publicUrl(site.scope, row),
        status: apiGroup(VERDICTS[row.verdict].group),
        reason: row.verdict,
        notFetched: isNotFetched(row.evidence),
        httpStatus: row.status,
        google: row.google ?? ("not-inspected" as const),
      }));
      return { items, more, ...placeIn(total, query) };
    },
  }),
  chooseUrls: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/urls/choices",
    summary: "Exclude, include or approve URLs, or leave them to the rules again",
    permission: "urls.edit",
    body: choice,
    returns: z.object({ notice }),
    async run({ site, user, body }) {
      const chosen = await selectionOf(site, body);
      const warning = body.action === "exclude" && clicksWarning(await clicksOfSelection(site.id, chosen));
      return { notice: sentences((await chooseUrls(site, chosen, { kind: body.action }, user)).notice, warning) };
    },
  }),
};
