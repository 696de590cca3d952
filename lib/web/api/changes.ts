import * as z from "zod";
import { changeQuery, toChangeFilter } from "../../pages/history/change-log";
import { dismissChange } from "../../pages/history/date-edits";
import { CHANGE_GROUPS, countChanges, listChanges } from "../../store/pages/change-log";
import { defineEndpoint } from "./endpoint";
import { notice, paged, paging, placeIn, time, windowOf } from "./schemas";

const change = z.object({
  id: z.int(),
  at: time,
  kind: z.enum(Object.values(CHANGE_GROUPS).flat()),
  path: z.string(),
  title: z.string(),
  reason: z.string().nullable().describe("Why it left the sitemap."),
  date: time.nullable().describe("The page's lastmod."),
  dismissed: z.boolean(),
  pageId: z.int().nullable(),
  eventId: z.int().nullable(),
  edits: z
    .array(z.object({ removed: z.array(z.string()), added: z.array(z.string()) }))
    .describe("The text before and after."),
});

export const changeEndpoints = {
  listChanges: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/changes",
    summary: "List the pages that were added, changed, removed, excluded or included, newest first",
    permission: "site.view",
    query: paging.extend(changeQuery.shape),
    returns: paged.extend({
      items: z.array(change),
      counts: z.record(z.string(), z.int()).describe("For each status, and all, within the other filters."),
    }),
    run({ site, query }) {
      const filter = toChangeFilter(site, query);
      const counts = countChanges(filter);
      return { items: listChanges(filter, windowOf(query)), counts, ...placeIn(counts[query.status ?? "all"], query) };
    },
  }),
  dismissChange: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/changes/dismiss",
    summary: "Say that a change is not a real one, which takes its lastmod back",
    permission: "urls.edit",
    body: z.strictObject({ pageId: z.int(), eventId: z.int() }),
    returns: z.object({ notice }),
    run: ({ site, user, body }) => dismissChange(site, body.pageId, body.eventId, user),
  }),
};
