import { describeProblem } from "../base/errors";
import { plural } from "../base/words";
import { isLocalUrl } from "../http/addresses";
import { fileUrl } from "../publish/versions/versions";
import type { Site } from "../sites/site";
import { publicRoot } from "../urls/scope";
import type { DeliveryFacts, DeliveryState } from "./state";
import type { FileState } from "./verification";

type Advice = Pick<DeliveryState, "summary" | "next">;

/** The site is on the public web, and its files are addressed where no engine can go. */
export function isOutOfReach(site: Site): boolean {
  return isLocalUrl(fileUrl(site, "")) && !isLocalUrl(publicRoot(site.scope)) && !site.allowPrivate;
}

function remedyForFiles(state: Exclude<FileState, "live">, { kind, onSiteHost }: DeliveryFacts): string {
  if (kind === "zip")
    return "Download the ZIP, upload its files to the site in place of the old ones, then check again.";
  if (kind === "served" && !onSiteHost)
    return "Check that Mapwright's public address, under Settings, leads to this server.";
  if (state === "not-yet") return "Mapwright checks again by itself. To hurry it, clear the site's cache or CDN.";
  if (state === "different") {
    return "Turn off whatever else makes or rewrites a file of that name, such as an SEO plugin, or rename Mapwright's file.";
  }
  return kind === "served"
    ? "Install the WordPress plugin or paste the snippet for your web server (again, if you renamed a file), then check again."
    : "Check that the folder is the one that the site shows at that address, then deliver again.";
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
  const rival = otherSitemaps.find(({ excluded }) => excluded.count > 0);
  return rival ? `Turn off ${rival.url}: it still lists ${plural(rival.excluded.count, "excluded URL")}.` : null;
}

export function adviseOn(site: Site, facts: DeliveryFacts): Advice {
  const { status, problem, files, ownSitemap } = facts;
  if (status === "unpublished") return { summary: "Nothing is published yet.", next: "Publish the site's files." };
  if (status === "failed")
    return { summary: `The delivery failed. ${problem?.message}`, next: problem?.remedy ?? null };
  if (status === "unchecked") {
    return { summary: "The live site has not been checked since the last change.", next: "Check it now." };
  }
  if (status === "live" && !ownSitemap && isOutOfReach(site)) {
    const summary = `Version ${site.liveVersion} is served, but at an address that search engines can't reach.`;
    return { summary, next: "Set Mapwright's public address, or choose a delivery that puts the files on the site." };
  }
  if (status === "live") {
    const summary = ownSitemap
      ? `The site's own sitemap is live, with ${plural(ownSitemap.urls, "URL")}.`
      : `Version ${site.liveVersion} is live: every file at its public address matches it.`;
    return { summary, next: nextWhenLive(site, facts) };
  }
  if (ownSitemap) {
    return {
      summary: `The site's own sitemap can't be read. ${ownSitemap.detail}`,
      next: "Check the sitemap's address.",
    };
  }
  const affected = files.filter(({ state }) => state === status);
  const subject = affected.length === 1 ? `${affected[0]?.name} is` : `${plural(affected.length, "file")} are`;
  const words = { "not-yet": "not live yet", different: "different on the site", missing: "missing from the site" };
  return { summary: `${subject} ${words[status]}. ${affected[0]?.detail}`, next: remedyForFiles(status, facts) };
}
