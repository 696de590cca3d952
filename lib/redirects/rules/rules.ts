import type { Site } from "../../sites/site";
import { verdictAtPath } from "../../store/pages/pages";
import { acceptedTarget, hasOldUrlWithQuery, type OldUrl, oldUrlsAfter } from "../../store/redirects/old-urls";
import { answeringPage, hasPageWithQuery } from "../../store/redirects/pages";
import { batches } from "../../store/transaction";
import { escapeUrl, normalizePath } from "../../urls/identity";
import { locate, originAliases, publicUrl } from "../../urls/scope";
import { originOf, pathOf } from "../hosts";
import type { Redirect, RuleFormat } from "./formats";

const bareHost = (url: string): string => new URL(url).hostname.replace(/^www\./, "");

/** The rule for an accepted redirect, or why there must be none. */
function redirectFor(
  { id: siteId, scope }: Site,
  checkId: number,
  { url, target, outcome }: OldUrl,
): Redirect | { refusal: string } {
  const { origin } = scope.published;
  const page = answeringPage(siteId, target ?? "");
  if (!page) return { refusal: "its new page no longer loads" };
  const to = escapeUrl(publicUrl(scope, page));
  const from = pathOf(url);
  const isFormer = bareHost(url) !== bareHost(origin);
  const ownPath = isFormer ? undefined : locate(scope, origin + from)?.path;
  // Rules hold for http and https, with and without www.
  if (!isFormer && normalizePath(pathOf(to)) === from)
    return { refusal: "only its scheme or host differs, which is a setting of the server" };
  if (outcome === "unchanged" || (ownPath && originOf(url) !== origin && verdictAtPath(siteId, ownPath) === "listed")) {
    return { refusal: "it is a page in the sitemap" };
  }
  if (originAliases(origin).some((alias) => acceptedTarget(checkId, alias + normalizePath(pathOf(to))))) {
    return { refusal: "its new page is itself redirected here" };
  }
  const hasVariants =
    from.includes("?") ||
    hasOldUrlWithQuery(checkId, url) ||
    (ownPath !== undefined && hasPageWithQuery(siteId, ownPath));
  return { formerOrigin: isFormer ? originOf(url) : undefined, from, anyQuery: !hasVariants, to };
}

/** A check's accepted redirects as a file for a web server. One that would do harm becomes a comment that says why. */
export async function* redirectRules(site: Site, checkId: number, format: RuleFormat): AsyncGenerator<string> {
  yield `# Redirects from Mapwright's migration check.\n${format.head}`;
  for await (const rows of batches((after) => oldUrlsAfter(checkId, { review: "accepted" }, after))) {
    const rules = rows.map((row) => {
      const redirect = redirectFor(site, checkId, row);
      const rule = "refusal" in redirect ? redirect : format.write(redirect);
      return typeof rule === "string" ? rule : `# No rule for ${row.url} because ${rule.refusal}.\n`;
    });
    yield rules.join("");
  }
}
