import { describeProblem } from "../base/errors";
import { plural } from "../base/words";
import { isLocalUrl } from "../http/addresses";
import { fileUrl } from "../publish/versions/versions";
import type { Site } from "../sites/site";
import type { FileState } from "../store/deliver/verification";
import { publicRoot } from "../urls/scope";
import type { DeliveryFacts } from "./facts";
import { describeDelivery } from "./kinds";

export interface Advice {
  summary: string;
  /** The one thing to do. There can be one while the files are live, such as a line for robots.txt. */
  next: string | null;
}

/** The site is on the public web, and its files are addressed where no engine can go. */
export function isOutOfReach(site: Site): boolean {
  return isLocalUrl(fileUrl(site, "")) && !isLocalUrl(publicRoot(site.scope)) && !site.allowPrivate;
}

/** How search engines come to files that are live: on the site, or elsewhere through robots.txt; or why they don't. */
export type Discovery = "on-site" | "through-robots" | "not-on-site" | "blocked";

export function isDiscoverable(discovery: Discovery | null): boolean {
  return discovery === "on-site" || discovery === "through-robots";
}

export function discoveryOf(site: Site, { onSiteHost, robots, ownSitemap }: DeliveryFacts): Discovery {
  if (!ownSitemap && isOutOfReach(site)) return "not-on-site";
  if (robots?.state === "blocked") return "blocked";
  if (onSiteHost) return "on-site";
  return robots?.state === "named" ? "through-robots" : "not-on-site";
}

function describeLive(site: Site, facts: DeliveryFacts): string {
  const version = `Version ${site.liveVersion}`;
  const place = isServedElsewhere(facts) ? "Mapwright's URL" : new URL(fileUrl(site, "")).host;
  return {
    "on-site": `${version} is live: every file at its public URL matches it.`,
    "through-robots": `${version} is live at ${place}, and the site's robots.txt leads search engines there.`,
    "not-on-site": `${version} is at ${place}, but nothing on the site leads search engines there yet.`,
    blocked: `${version} is in place, but the site's robots.txt keeps search engines from it.`,
  }[discoveryOf(site, facts)];
}

const USUAL_REMEDIES = {
  "not-yet": "Mapwright checks again by itself. To hurry it, clear the site's cache or CDN.",
  different:
    "Turn off whatever else makes or rewrites a file of that name, such as an SEO plugin, or rename Mapwright's file.",
  missing: "Check that the folder is the one that the site shows at that URL, then deliver again.",
};

const CHECK_PUBLIC_ADDRESS = "Check that Mapwright's public URL, under Settings, leads to this server.";

function isServedElsewhere({ abilities, onSiteHost }: DeliveryFacts): boolean {
  return abilities.forwards && !onSiteHost;
}

function remedyForFiles(state: Exclude<FileState, "live">, facts: DeliveryFacts): string {
  if (isServedElsewhere(facts)) return CHECK_PUBLIC_ADDRESS;
  return describeDelivery(facts).remedies?.[state] ?? USUAL_REMEDIES[state];
}

/** Once the files are live, the most pressing of what else stands between them and the engines. */
function nextWhenLive(site: Site, facts: DeliveryFacts): string | null {
  const { robots, keyFile, otherSitemaps, problem } = facts;

  if (problem) return `The last delivery failed. ${describeProblem(problem)}`;
  if (robots?.state === "blocked") return `Change the site's robots.txt: ${robots.detail}`;
  if (robots?.state === "unreadable") return `Repair the site's robots.txt. ${robots.detail}`;
  if (robots?.state === "unnamed")
    return "Add the Sitemap line to the site's robots.txt, so that every engine finds it.";
  if (keyFile.state === "missing" || keyFile.state === "different") {
    return `For IndexNow, put a text file holding just ${site.indexNowKey} at ${keyFile.url}.`;
  }
  const competing = otherSitemaps.find(({ excluded }) => excluded.count > 0);
  return competing
    ? `Turn off ${competing.url}: it still lists ${plural(competing.excluded.count, "excluded URL")}.`
    : null;
}

export function adviseOn(site: Site, facts: DeliveryFacts): Advice {
  const { status, problem, files, ownSitemap } = facts;
  if (status === "unpublished") return { summary: "Nothing is published yet.", next: "Publish the site's sitemaps." };
  if (status === "failed")
    return { summary: `The delivery failed. ${problem?.message}`, next: problem?.remedy ?? null };
  if (status === "unchecked") {
    return { summary: "The live site has not been checked lately, or since the last change.", next: "Check it now." };
  }
  if (facts.servedBySite) {
    const summary = "The site's own host serves the files, but they still name Mapwright's URL.";
    return { summary, next: "Choose Check Now, and they will name the site's." };
  }
  if (status === "live" && !ownSitemap && isOutOfReach(site)) {
    const summary = `Version ${site.liveVersion} is served, but at a URL that search engines can't reach.`;
    return { summary, next: "Set Mapwright's public URL, or choose a delivery that puts the files on the site." };
  }
  if (status === "live") {
    const summary = ownSitemap
      ? `The site's own sitemap is live, with ${plural(ownSitemap.urls, "URL")}.`
      : describeLive(site, facts);
    return { summary, next: nextWhenLive(site, facts) };
  }
  if (ownSitemap) {
    return {
      summary: `The site's own sitemap can't be read. ${ownSitemap.detail}`,
      next: "Check the sitemap's URL.",
    };
  }
  const affected = files.filter(({ state }) => state === status);
  if (affected.every(({ unanswered }) => unanswered)) {
    const names = affected.length === 1 ? affected[0]?.name : plural(affected.length, "file");
    const usual = "Check that the site is up. Mapwright tries again by itself.";
    const next = isServedElsewhere(facts) ? CHECK_PUBLIC_ADDRESS : usual;
    return { summary: `${names} could not be fetched. ${affected[0]?.detail}`, next };
  }
  const subject = affected.length === 1 ? `${affected[0]?.name} is` : `${plural(affected.length, "file")} are`;
  const words = { "not-yet": "not live yet", different: "different on the site", missing: "missing from the site" };
  return { summary: `${subject} ${words[status]}. ${affected[0]?.detail}`, next: remedyForFiles(status, facts) };
}
