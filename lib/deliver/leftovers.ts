import type { Site } from "../sites/site";
import { replacedFiles } from "../store/deliver/replaced-files";
import { getDelivery } from "./delivery";
import { describeDelivery } from "./kinds";
import { liveFiles, sitemapUrls } from "./live-files";
import { isUpload } from "./method";
import { RECORD_NAME } from "./ownership/record";
import { placeOf } from "./targets/adapters";

const MOST_NAMES = 12;

function nameSome(names: string[]): string {
  const rest = names.length - MOST_NAMES;
  return names.slice(0, MOST_NAMES).join(", ") + (rest > 0 ? ` and ${rest} more (the ZIP has them all)` : "");
}

/** What Mapwright leaves behind on a site when the site is deleted here, as things to do. */
export async function leftovers(site: Site): Promise<string[]> {
  const { method, secret } = getDelivery(site);
  const { carriesFiles, forwards } = describeDelivery(method).abilities;
  const steps: string[] = [];
  if (method.kind === "wordpress") steps.push("Delete the Mapwright plugin in WordPress.");
  else if (site.liveVersion !== null && !site.sample && carriesFiles) {
    const names = nameSome(liveFiles(site).map(({ name }) => name));
    steps.push(...sitemapUrls(site).map((url) => `Remove the line “Sitemap: ${url}” from the site's robots.txt.`));
    if (isUpload(method))
      steps.push(
        `Delete these files from ${placeOf(method)}, and ${RECORD_NAME} unless another site is delivered there: ${names}.`,
      );
    else if (!forwards) steps.push(`Delete the files that were uploaded to the site: ${names}.`);
    else if ("onSiteHost" in method && method.onSiteHost)
      steps.push("Remove Mapwright's WordPress plugin, or its snippet from the web server.");
    else if (site.settings.files.indexNowKeyFile)
      steps.push(`Delete ${site.indexNowKey}.txt from the site, if it is there.`);
  }
  const replaced = [...new Set((await replacedFiles(site.id)).map(({ name }) => name))];
  if (replaced.length > 0) {
    steps.push(
      `Download the site's own ${replaced.join(", ")} from the Delivery screen first: the copies are deleted too.`,
    );
  }
  if (secret) steps.push("Withdraw the login that Mapwright used for uploading.");
  return steps;
}
