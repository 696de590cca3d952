import * as z from "zod";
import { addedParameters, formatPath, parsePath, sectionOf } from "../urls/query";
import type { Reason } from "./reasons";

export const PARAMETER_ROLES = ["names", "pages", "view", "nothing"] as const;
export type ParameterRole = (typeof PARAMETER_ROLES)[number];

const UTILITY_CAUSES = {
  "sign-in": "Sign-in page",
  registration: "Registration page",
  password: "Password reset page",
  account: "Account page",
  cart: "Shopping cart",
  checkout: "Checkout",
  comparison: "Product comparison",
  search: "Search page",
  reply: "Reply form",
  "send-to-a-friend": "Send-to-a-friend form",
};
export type UtilityCause = keyof typeof UTILITY_CAUSES;

const ARCHIVE_CAUSES = {
  "later-page": "Later page of a list",
  "date-archive": "Date archive",
  "comment-page": "Page of comments",
};
export type ArchiveCause = keyof typeof ARCHIVE_CAUSES;

/** A site's archive pages are one group, wherever they are, so that an editor decides once. */
export const ARCHIVE_GROUP = "archive";

export const CLEANUP_CAUSES = {
  ...UTILITY_CAUSES,
  ...ARCHIVE_CAUSES,
  [ARCHIVE_GROUP]: "Later pages of lists, date archives and comment pages",
  "password-form": "Only a password form",
  notice: "Error or permission message",
  "pop-up": "Short page without the site's menus",
  view: "Sorted, filtered or restyled view",
  same: "The same page at another URL",
  print: "Printable copy",
  image: "Page that only shows one image",
  empty: "Empty page of an endless series",
  stub: "Redirect shown as a page",
  sampled: "Not fetched, as the site keeps out others like it",
};
export type CleanupCause = keyof typeof CLEANUP_CAUSES;

/** Starts the evidence of a URL that was judged by others like it. The path of one follows. */
export const NOT_FETCHED = "Not fetched; see ";

export function isNotFetched(evidence: string | null | undefined): boolean {
  return evidence?.startsWith(NOT_FETCHED) ?? false;
}

/** What Clean-up makes of a URL. */
export interface CleanupFinding {
  reason: Reason;
  cause: CleanupCause;
  /** The page that stands for it; for a URL that was not fetched, one like it may take that place. */
  base: string | null;
  /** Otherwise it stays listed, as a suggestion. */
  sure: boolean;
  /** Names the URLs that an editor keeps or removes together. */
  group: string;
}

export const cleanupSettings = z.object({
  /** New sites are stored with it on. */
  enabled: z.boolean().default(false),
  /** Roles that editors gave, in place of those learned. */
  parameters: z.array(z.object({ section: z.string(), name: z.string(), role: z.enum(PARAMETER_ROLES) })).default([]),
  keptGroups: z.array(z.string()).default([]),
  /** The suggestions that editors applied. */
  removedGroups: z.array(z.string()).default([]),
  /** The suggestions that they turned down. Unlike keeping, that leaves the group's sure findings in force. */
  dismissedGroups: z.array(z.string()).default([]),
  /** The overview no longer offers to turn it on. */
  offerDismissed: z.boolean().default(false),
});
export type CleanupSettings = z.infer<typeof cleanupSettings>;

/** Such as `view /shop/* colour`: the cause, the kind of address, and for a view the first parameter that makes it one. */
export function groupOf(cause: CleanupCause, path: string, base: string | null): string {
  const parsed = parsePath(path);
  const isView = cause === "view" || cause === "same";
  const names = isView && base ? addedParameters(parsed, parsePath(base)).map(({ name }) => name) : [];
  return [isView ? "view" : cause, sectionOf(parsed.pathname), ...names.slice(0, 1)].join(" ");
}

/** The finding that keeps a URL out once the editors have had their say, if there is one. */
export type Cleanup = (path: string, finding: CleanupFinding | null) => CleanupFinding | undefined;

export function compileCleanup({ enabled, parameters, keptGroups, removedGroups }: CleanupSettings): Cleanup {
  const roles = new Map(parameters.map(({ section, name, role }) => [`${section}?${name}`, role]));
  const [kept, removed] = [new Set(keptGroups), new Set(removedGroups)];
  return (path, finding) => {
    if (!enabled) return undefined;
    if (roles.size > 0 && path.includes("?")) {
      const parsed = parsePath(path);
      const roleOf = (name: string): ParameterRole | undefined => roles.get(`${sectionOf(parsed.pathname)}?${name}`);
      const rest = parsed.parameters.filter(({ name }) => roleOf(name) !== "view" && roleOf(name) !== "nothing");
      const base = formatPath(parsed.pathname, rest);
      if (rest.length < parsed.parameters.length)
        return { reason: "variant", cause: "view", base, sure: true, group: groupOf("view", path, base) };
      const isView = finding?.base && (finding.cause === "view" || finding.cause === "same");
      const telling = isView ? addedParameters(parsed, parsePath(finding.base ?? "")) : parsed.parameters;
      const isOverruled = telling.every(({ name }) => roleOf(name) !== undefined);
      if (isOverruled && (isView || finding?.cause === "sampled" || finding?.cause === "empty")) return undefined;
    }
    return finding && !kept.has(finding.group) && (finding.sure || removed.has(finding.group)) ? finding : undefined;
  };
}
