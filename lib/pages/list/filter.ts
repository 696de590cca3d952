import * as z from "zod";
import { apiGroup, VERDICT_GROUPS, VERDICTS, type Verdict } from "../../listing/reasons";
import type { PageFilter } from "../../store/pages/list/conditions";
import { displayPath, normalizePath } from "../../urls/identity";

export const ALL_VERDICTS = Object.keys(VERDICTS) as Verdict[];

export const urlFilter = z.object({
  status: z
    .enum([...VERDICT_GROUPS, "left-out"])
    .optional()
    .describe("`left-out` is `non-indexable` and `unchecked` together."),
  reason: z.enum(ALL_VERDICTS).optional(),
  /** Looked for in paths and titles. */
  s: z.string().optional(),
  folder: z.string().optional(),
  google: z.enum(["indexed", "not-indexed", "dropped", "inspected", "not-inspected"]).optional(),
  googleReason: z.string().max(500).optional().describe("Google's own words for its verdict, exactly."),
  googleCrawl: z
    .enum(["week", "month", "older", "never"])
    .optional()
    .describe("Google's last crawl of an inspected URL."),
  googleCanonical: z.enum(["same", "other"]).optional(),
  clicks: z.enum(["some", "none"]).optional(),
});
export type UrlFilter = z.infer<typeof urlFilter>;

export const listQuery = urlFilter.extend({
  sort: z
    .enum(["path", "title", "date", "google", "googleCrawl", "googleCanonical", "clicks", "impressions"])
    .default("path"),
  order: z.enum(["asc", "desc"]).default("asc"),
  page: z.int().min(1).default(1),
  /** Count and sort every match of a broad search, however long that takes. */
  thorough: z.boolean().optional(),
});
export type ListQuery = z.infer<typeof listQuery>;

export function hasStatus(verdict: Verdict, status: UrlFilter["status"]): boolean {
  const { group } = VERDICTS[verdict];
  return !status || status === group || status === apiGroup(group);
}

/** The verdicts that a filter lets through, or nothing when it lets all through. */
function verdictsOf({ status, reason }: UrlFilter): Verdict[] | undefined {
  if (!status && !reason) return undefined;
  return ALL_VERDICTS.filter((code) => hasStatus(code, status) && (!reason || code === reason));
}

/** A folder as typed, as a stored path with both its slashes. */
export function folderPath(folder = ""): string {
  return normalizePath(folder.replace(/^\/?/, "/").replace(/\/?$/, "/"));
}

/** What to search for, decoded. Of a pasted address, only the path counts. */
function searchText({ s = "" }: UrlFilter): string {
  const typed = s.slice(0, 2500).replace(/\p{Cc}/gu, " ");
  return displayPath(normalizePath(typed.trim().replace(/^https?:\/\/[^/]*([^#]*).*/i, "$1")).replace(/%25/g, "%"));
}

/** A filter as typed, in the terms of stored pages. */
export function toPageFilter(filter: UrlFilter): PageFilter {
  const folder = folderPath(filter.folder);
  const { google, googleReason, googleCrawl, googleCanonical, clicks } = filter;
  return {
    ...{ google, googleReason, googleCrawl, googleCanonical, clicks },
    verdicts: verdictsOf(filter),
    folder: folder === "/" ? undefined : folder,
    text: searchText(filter) || undefined,
  };
}
