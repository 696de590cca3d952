import type { AppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { unpackLines } from "../../changes/text";
import type { Answer } from "../../inspect/types";
import { parseRobots } from "../../robots/robots";
import type { Site } from "../../sites/site";
import type { CrawlNote } from "../../store/crawl/types";
import { normalizePath, pathStart } from "../../urls/identity";
import { originAliases } from "../../urls/scope";
import { type CredentialLevel, headersSent, levelsOf } from "../client/credentials";
import { renderedPaths } from "../client/read-profiles";
import { SiteClient } from "../client/site-client";
import { looksLikeLogin } from "../fetch/page-notes";
import { homeLeavesSite, homeRedirectLoop, homeRefused, homeUnreachable } from "./home-errors";
import { LONGEST_WAIT_TO_START } from "./robots-file";

/** What a visitor gets for the home page. */
type HomeAccess =
  | { state: "open"; path: string }
  /** A redirect to a short page with a password field: a sign-in page, unless members end up there too. */
  | { state: "password-form"; path: string }
  | { state: "closed" | "challenged"; path?: undefined; error: AppError };

const PASSWORD_FIELD = /<input\b[^>]{0,500}\btype\s*=\s*["']?password/i;
const MOST_SIGN_IN_TEXT = 1500;

async function isPasswordForm(client: SiteClient, url: string, { content }: Answer): Promise<boolean> {
  if (!content?.text || unpackLines(content.text).join().length > MOST_SIGN_IN_TEXT) return false;
  const response = await client.download({ url }, 0, LONGEST_WAIT_TO_START);
  if (response.kind === "failure") throw homeUnreachable(url, response);
  return PASSWORD_FIELD.test(response.body.toString("latin1"));
}

/** Follows the home page's redirects. A server error or a timeout proves nothing either way, and throws. */
async function followHome(client: SiteClient): Promise<HomeAccess> {
  const { scope, homePath } = client.site;
  const isRendered = renderedPaths(client.site);
  let spelling = homePath;
  for (let hops = 0; ; hops++) {
    const [url, path] = [scope.origin + spelling, normalizePath(spelling)];
    const task = { path, spelling, keepText: true, render: isRendered(path) };
    const answer = await client.inspect(task, LONGEST_WAIT_TO_START);
    if (answer.kind === "failure") {
      const error = homeUnreachable(url, answer);
      if (answer.problem.kind === "challenge") return { state: "challenged", error };
      throw error;
    }
    if (answer.kind === "unchanged") return { state: "open", path };
    if (answer.status < 300 && !answer.redirectTo) {
      return { state: hops > 0 && (await isPasswordForm(client, url, answer)) ? "password-form" : "open", path };
    }
    const meantFolder = answer.status === 404 && `${path}/` === scope.folder;
    const target = meantFolder ? scope.origin + scope.folder : answer.redirectTo;
    if (target === undefined) return { state: "closed", error: homeRefused(url, answer.status) };
    if (hops === LIMITS.redirects) return { state: "closed", error: homeRedirectLoop(scope.origin + homePath) };
    const origin = target.slice(0, pathStart(target));
    spelling = target.slice(origin.length);
    if (!originAliases(scope.origin).includes(origin) || (looksLikeLogin(spelling) && !looksLikeLogin(homePath))) {
      return { state: "closed", error: homeLeavesSite(url, target) };
    }
    // After a redirect to a host alias the site moves there, and its credentials stay behind.
    if (origin !== scope.origin) return { state: "open", path };
  }
}

/**
 * The fewest of a site's credentials with which its home page opens. Any more could open pages that only members may
 * read, and those would be published. Throws if none open it.
 */
export async function chooseCredentials(site: Site, signal?: AbortSignal): Promise<CredentialLevel> {
  const levels = levelsOf(site);
  if (levels.length === 1) return "none";
  const tryLevel = (credentials: CredentialLevel): Promise<HomeAccess> => {
    const client = new SiteClient(site, { credentials, robots: parseRobots(site.robotsTxt), priority: true, signal });
    return followHome(client).finally(() => client.close());
  };

  let level: CredentialLevel = "none";
  let home = await tryLevel(level);
  for (const next of levels.slice(1)) {
    if (home.state === "open") break;
    // People pass a bot challenge, so a site behind one may be public. A plain header may get us past it, a login not.
    const isLogin = headersSent(site, next).length > headersSent(site, "headers").length;
    if (home.state === "challenged" && isLogin) break;
    const withNext = await tryLevel(next);
    if (home.state === "password-form" && withNext.path === home.path) continue;
    // A refusal counts only if it lasts: a firewall or a deploy can refuse a single request.
    if (withNext.state === "open" && (await tryLevel(level)).state === "open") return level;
    [level, home] = [next, withNext];
  }
  if ("error" in home) throw home.error;
  return level;
}

/** Tells the editor which credentials a crawl did not send, if there are any. */
export function unsentCredentialsNote(site: Site, level: CredentialLevel): CrawlNote | undefined {
  const sent = headersSent(site, level);
  const unsent = headersSent(site, "all").filter((name) => !sent.includes(name));
  if (unsent.length === 0) return undefined;
  const names = new Set(unsent.map((name) => ({ authorization: "password", cookie: "cookie" })[name] ?? "headers"));
  const what = new Intl.ListFormat("en-GB").format(names);
  return {
    kind: "credentials-not-sent",
    message: `The home page opens without the site's ${what}, so the crawl did not send ${names.size > 1 || names.has("headers") ? "them" : "it"}.`,
    remedy:
      "Pages that only members can read stay out of the sitemap. Remove what is not needed under the site's access settings.",
  };
}
