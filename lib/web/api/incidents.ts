import * as z from "zod";
import { CAUSES, type Cause, incidentTitle } from "../../listing/incident-causes";
import { listIncidentPages } from "../../store/monitor/incident-pages";
import { INCIDENT_STATES, listIncidents } from "../../store/monitor/incidents";
import { defineEndpoint } from "./endpoint";
import { paged, paging, placeIn, time, windowOf } from "./schemas";

const FIRST_PAGES = 10;

const incident = z.object({
  id: z.int(),
  cause: z.enum(Object.keys(CAUSES) as Cause[]).describe("A reason's code, where there is one."),
  title: z.string(),
  state: z.enum(INCIDENT_STATES),
  count: z.int().describe("While it is open, the pages that are still affected. Afterwards, all that were."),
  repaired: z.int(),
  openedAt: time,
  endedAt: time.nullable().describe("When it ended, or was marked as intended."),
  detail: z.string().nullable().describe("The evidence, where the cause is not about pages."),
  pages: z
    .array(z.object({ path: z.string(), before: z.string(), after: z.string(), since: time, repaired: z.boolean() }))
    .describe(`The first ${FIRST_PAGES} of those counted.`),
});

export const incidentEndpoints = {
  listIncidents: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/incidents",
    summary: "List a site's incidents: the open ones first, then the newest",
    permission: "site.view",
    query: paging.extend({ state: z.enum(INCIDENT_STATES).optional() }),
    returns: paged.extend({ items: z.array(incident) }),
    run({ site, query }) {
      const { rows, total } = listIncidents([site.id], { state: query.state, ...windowOf(query) });
      const items = rows.map((row) => {
        const repaired = row.state === "open" ? false : undefined;
        const pages = listIncidentPages(row.id, { repaired, skip: 0, take: FIRST_PAGES });
        return {
          ...row,
          title: incidentTitle(row),
          count: pages.total,
          repaired: row.total - row.affected,
          pages: pages.rows,
        };
      });
      return { items, ...placeIn(total, query) };
    },
  }),
};
