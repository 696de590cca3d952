import * as z from "zod";
import { CLEANUP_CAUSES, type CleanupCause, PARAMETER_ROLES } from "../../listing/cleanup";
import { cleanupGroups, describeGroup, GROUP_STATES } from "../../pages/cleanup/groups";
import { parameterTable } from "../../pages/cleanup/parameters";
import { defineEndpoint } from "./endpoint";
import { paged, paging, placeIn, windowOf } from "./schemas";

const role = z.enum(PARAMETER_ROLES).nullable();
const section = z.string().describe("The kind of URL: a script's path, or a pattern such as /shop/*.");

const parameter = z.object({
  section,
  name: z.string(),
  learnedRole: role.describe("Null where no page gave evidence."),
  chosenRole: role.describe("An editor's, which overrules the learned one."),
  urls: z.int(),
  example: z.string().nullable().describe("A path that shows the learned role."),
  exampleBase: z.string().nullable().describe("The path that it was compared with."),
});

const group = z.object({
  state: z.enum(GROUP_STATES).describe("With Clean-up off, what it would remove is “suggested”."),
  cause: z.enum(Object.keys(CLEANUP_CAUSES) as CleanupCause[]),
  section,
  parameter: z.string().nullable(),
  urls: z.int(),
  notFetched: z.int(),
  examples: z.array(z.string()),
});

function pageOf<Item>(all: Item[], query: z.output<typeof paging>): z.input<typeof paged> & { items: Item[] } {
  const { skip, take } = windowOf(query);
  return { items: all.slice(skip, skip + take), ...placeIn(all.length, query) };
}

export const cleanupEndpoints = {
  listCleanupGroups: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/cleanup",
    summary: "List the groups of URLs that Clean-up excluded or suggests, and those that editors kept",
    permission: "site.view",
    query: paging,
    returns: paged.extend({ enabled: z.boolean(), items: z.array(group) }),
    async run({ site, query }) {
      const groups = (await cleanupGroups(site)).map(({ key, examples, ...counts }) => {
        const { cause, section, parameter = null } = describeGroup(key);
        return { ...counts, cause, section, parameter, examples: examples.map(({ path }) => path) };
      });
      return { enabled: site.settings.cleanup.enabled, ...pageOf(groups, query) };
    },
  }),
  listParameters: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/cleanup/parameters",
    summary: "List a site's URL parameters, each with its role and the evidence",
    permission: "site.view",
    query: paging,
    returns: paged.extend({ items: z.array(parameter) }),
    run: ({ site, query }) => pageOf(parameterTable(site), query),
  }),
};
