import * as z from "zod";
import { type Reason, VERDICTS } from "../../listing/reasons";
import { requestRestore } from "../../pipeline/requests";
import { differenceBetween, fileChanges } from "../../publish/versions/compare";
import { pageOf } from "../../publish/versions/contents";
import { restorableVersion, resumePublishing } from "../../publish/versions/restore";
import { versionFiles } from "../../publish/versions/versions";
import { FILE_KINDS, type FileKind } from "../../sitemaps/kinds";
import type { Site } from "../../sites/site";
import { removedCount } from "../../store/publish/difference";
import { CHANGE_GROUPS, listChanges } from "../../store/publish/entry-changes";
import { publishedVersions, type Version } from "../../store/publish/versions";
import { publicUrl } from "../../urls/scope";
import { defineEndpoint } from "./endpoint";
import { job, jobOf } from "./jobs";
import { notice, paged, paging, placeIn, time, windowOf } from "./schemas";

const reason = z.enum(Object.keys(VERDICTS).filter((verdict) => verdict !== "listed") as Reason[]);
const difference = z.object({
  added: z.int(),
  redated: z.int(),
  removed: z.record(z.string(), z.int()).describe("By reason."),
});

const version = z.object({
  number: z.int(),
  live: z.boolean(),
  cause: z.enum(["publish", "force", "refresh", "restore"]),
  restoredFrom: z.int().nullable(),
  createdAt: time,
  actorName: z.string(),
  count: z.int().describe("Its URLs."),
  difference: difference.describe("From the version before."),
});

const file = z.object({
  name: z.string(),
  kind: z.enum(Object.keys(FILE_KINDS) as FileKind[]),
  bytes: z.int(),
  count: z.int(),
  hash: z.string().describe("SHA-256."),
  changedAt: time,
});

const comparedUrl = z.object({
  pageId: z.int(),
  url: z.string(),
  title: z.string(),
  date: time.nullable(),
  dateBefore: time.nullable(),
  reason: z.string().nullable(),
});

function versionOf(site: Site, one: Version): z.input<typeof version> {
  return { ...one, live: one.number === site.liveVersion };
}

/** In either order, as on the screen. Version 1 alone can be compared with 0, which is nothing. */
function pairOf(site: Site, numbers: { from?: number; to?: number }): { from: number; to: Version } {
  const one = numbers.to ?? site.liveVersion ?? 1;
  const other = numbers.from ?? one - 1;
  const [from, to] = [Math.min(one, other), restorableVersion(site.id, Math.max(one, other))];
  if (from > 0 || to.number > 1) restorableVersion(site.id, from);
  return { from, to };
}

export const versionEndpoints = {
  listVersions: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/versions",
    summary: "List the publications that are kept, newest first",
    permission: "site.view",
    query: paging,
    returns: paged.extend({
      items: z.array(version),
      publishingPaused: z.boolean().describe("A restore has paused automatic publishing."),
    }),
    run({ site, query }) {
      const { rows, total } = pageOf(publishedVersions(site.id), windowOf(query));
      return {
        items: rows.map((one) => versionOf(site, one)),
        publishingPaused: site.publishingPaused,
        ...placeIn(total, query),
      };
    },
  }),
  getVersion: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/versions/{id}",
    summary: "Give a version, by its number, with its files",
    permission: "site.view",
    returns: version.extend({ files: z.array(file) }),
    run: ({ site, id }) => ({ ...versionOf(site, restorableVersion(site.id, id)), files: versionFiles(site.id, id) }),
  }),
  compareVersions: defineEndpoint({
    method: "GET",
    path: "/sites/{siteId}/versions/compare",
    summary: "Compare two versions, and list the URLs that the later one adds, removes or gives a new lastmod",
    permission: "site.view",
    query: paging.extend({
      from: z.int().min(0).optional().describe("By default, the one before `to`."),
      to: z.int().min(1).optional().describe("By default, the live one."),
      status: z.enum(CHANGE_GROUPS).optional().describe("Which URLs to list. By default, the first kind that has any."),
      reason: reason.optional().describe("Only those removed for this reason."),
    }),
    returns: paged.extend({
      from: z.int(),
      to: z.int(),
      difference,
      files: z.array(file.extend({ change: z.enum(["new", "changed", "same", "removed"]) })),
      status: z.enum(CHANGE_GROUPS),
      items: z.array(comparedUrl),
    }),
    run({ site, query }) {
      const { from, to } = pairOf(site, query);
      const difference = differenceBetween(from, to);
      const { reason } = query;
      const counts = { ...difference, removed: reason ? (difference.removed[reason] ?? 0) : removedCount(difference) };
      const status = query.status ?? (reason ? "removed" : CHANGE_GROUPS.find((one) => counts[one] > 0)) ?? "added";
      const changes = listChanges(from, to, { group: status, reason, ...windowOf(query) });
      return {
        ...placeIn(counts[status], query),
        from,
        to: to.number,
        difference,
        files: fileChanges(site.id, from, to.number),
        status,
        items: changes.map((change) => ({ ...change, url: publicUrl(to.layout.shape.scope, change) })),
      };
    },
  }),
  restoreVersion: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/versions/{id}/restore",
    summary: "Publish an earlier version again, and pause automatic publishing",
    permission: "versions.restore",
    status: 202,
    returns: job,
    run: async ({ site, user, id }) => jobOf(site.id, await requestRestore(site.id, id, user)),
  }),
  resumePublishing: defineEndpoint({
    method: "POST",
    path: "/sites/{siteId}/versions/resume",
    summary: "Resume automatic publishing after a restore",
    permission: "site.publish",
    returns: z.object({ notice }),
    async run({ site, user }) {
      await resumePublishing(site.id, user);
      return { notice: "Automatic publishing is on again, from the next crawl." };
    },
  }),
};
