import { isLocalUrl } from "../http/addresses";
import { parseRobots } from "../robots/robots";
import type { Site } from "../sites/site";
import { publicRoot } from "../urls/scope";
import { getDelivery } from "./delivery";
import type { DeliveryKind } from "./kinds";
import { servedRoot } from "./served";

export interface DeliveryRecommendation {
  kind: DeliveryKind;
  reason: string;
  /** The site's own sitemap, for the kind that keeps it. */
  url?: string;
}

/** These hosts take no files, and sign the robots.txt that they write. */
const CLOSED_HOST = /^#(?: we use)? (Shopify|Squarespace)\b/im;

/** Whether the home page, when it was last crawled, named WordPress's API. */
export function isWordPress(site: Site): boolean {
  return "wordpressApi" in JSON.parse(site.advertised);
}

/** True until somebody picks a delivery: a new site's files are only at Mapwright's own URL. */
export function isDeliveryUndecided(site: Site): boolean {
  const { method } = getDelivery(site);
  return method.kind === "served" && !method.onSiteHost;
}

/** The delivery that gets this site's sitemap to the engines with the least work, from what its crawl saw. */
export function recommendDelivery(site: Site): DeliveryRecommendation {
  const host = CLOSED_HOST.exec(site.robotsTxt)?.[1];
  if (host) {
    const url = parseRobots(site.robotsTxt).sitemaps[0] ?? `${publicRoot(site.scope)}sitemap.xml`;
    return {
      kind: "own",
      url,
      reason: `${host} takes no files, so Mapwright watches and submits the sitemap that it makes.`,
    };
  }
  if (isLocalUrl(servedRoot(site)) && !isLocalUrl(publicRoot(site.scope)) && !site.allowPrivate)
    return { kind: "sftp", reason: "Mapwright has no public URL, so it has to upload the sitemaps to the site." };
  if (isWordPress(site)) return { kind: "wordpress", reason: "This site runs WordPress." };
  return { kind: "served", reason: "It takes one line in the site's robots.txt, and no upload." };
}
