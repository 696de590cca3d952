import { parseRobots } from "../../robots/robots";
import type { MediaRules } from "../../sitemaps/media";
import type { Site } from "../../sites/site";
import { escapeUrl, pathStart } from "../../urls/identity";
import { locate, publicUrl, type Scope } from "../../urls/scope";

/** The path of an address on the site's own host, in or out of its folder. */
function ownPath(scope: Scope, url: string): string | undefined {
  const start = pathStart(url);
  const origin = url.slice(0, start);
  return scope.roots.some((root) => root.origin === origin) ? url.slice(start) : undefined;
}

/** The key of an image or video in editors' choices: its path if it is on the site's host, so that it survives a move. */
export function mediaKey(scope: Scope, url: string): string {
  return ownPath(scope, url) ?? url;
}

/** For anything that a page names: images, videos, and alternates outside the site's folder. */
export function publicAddress(scope: Scope, url: string): string {
  const { origin, folder } = scope.published;
  const path = origin === scope.origin && folder === scope.folder ? undefined : ownPath(scope, url);
  if (!path) return escapeUrl(url);
  // A parameter that doesn't change a page may well change an image.
  const location = locate({ ...scope, dropParameters: [] }, url);
  return location ? publicUrl(scope, location) : escapeUrl(origin + path);
}

export function mediaRules(site: Site, crawler: "Googlebot-Image" | "Googlebot-Video"): MediaRules {
  const { scope, robotsTxt } = site;
  const robots = parseRobots(robotsTxt);
  const { robotsAgent } = site.settings.listing;
  // Google's media crawlers obey a group of their own, and Googlebot's where there is none.
  const hasGroup = new RegExp(`^[ \\t]*user-agent[ \\t]*:[ \\t]*${crawler}\\b`, "im").test(robotsTxt);
  const agent = hasGroup && robotsAgent.toLowerCase() === "googlebot" ? crawler : robotsAgent;
  return {
    publicAddress: (url) => publicAddress(scope, url),
    keyOf: (url) => mediaKey(scope, url),
    blockedBy(url) {
      const path = robotsTxt && ownPath(scope, url);
      return path ? robots.blockedBy(agent, path) : undefined;
    },
  };
}
