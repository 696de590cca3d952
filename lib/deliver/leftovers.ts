import type { Site } from "../sites/site";
import { getDelivery } from "./delivery";
import { liveFiles, sitemapUrls } from "./live-files";
import { isUpload, placeOf } from "./method";
import { RECORD_NAME } from "./ownership/record";
import { replacedFiles } from "./replaced";

const MOST_NAMES = 12;

function nameSome(names: string[]): string {
  const rest = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(", ") + (rest > 0 ? ` and ${rest} more (the ZIP has them all)` : "");
}

/** What Mapwright leaves behind on a site when the site is deleted here, as things to do. */
export function leftovers(site: Site): string[] {
  const { method, secret } = getDelivery(site);
  const steps: string[] = [];
  if (site.liveVersion !== null && !site.sample && method.kind !== "own") {
    const names = nameSome(liveFiles(site).map(({ name }) => name));
    steps.push(...sitemapUrls(site).map((url) => `Remove the line “Sitemap: ${url}” from the site's robots.txt.`));
    if (isUpload(method)) steps.push(`Delete these files, and ${RECORD_NAME}, from ${placeOf(method)}: ${names}.`);
    else if (method.kind === "zip") steps.push(`Delete the files that were uploaded to the site: ${names}.`);
    else if (method.onSiteHost) steps.push("Remove Mapwright's WordPress plugin, or its snippet from the web server.");
    else if (site.settings.files.indexNowKeyFile)
      steps.push(`Delete ${site.indexNowKey}.txt from the site, if it is there.`);
  }
  const replaced = [...new Set(replacedFiles(site.id).map(({ name }) => name))];
  if (replaced.length > 0) {
    steps.push(
      `Download the site's own ${replaced.join(", ")} from the Delivery screen first: the copies are deleted too.`,
    );
  }
  if (secret) steps.push("Withdraw the login that Mapwright used for uploading.");
  return steps;
}
