import type { Problem } from "../base/errors";
import { liveFiles } from "../deliver/live-files";
import type { DeliveryState } from "../deliver/state";
import { readStored } from "../files/store";
import { fileUrl, type PublishedFile } from "../publish/versions/versions";
import { INDEXED_KINDS } from "../sitemaps/kinds";
import type { Site } from "../sites/site";
import type { AnnouncedFile, FileRole } from "../store/submit/accepted-files";
import type { SiteFiles } from "./adapters/adapter";
import { ENGINES } from "./engines/kinds";
import type { Engine } from "./engines/lookup";

function isFeed({ kind }: PublishedFile): boolean {
  return kind === "rss" || kind === "atom";
}

/** What the live version has to announce. With XML off, that is the text sitemaps. */
export function siteFiles(site: Site, { abilities, ownSitemap }: DeliveryState): SiteFiles {
  if (!abilities.carriesFiles) {
    return {
      sitemaps: ownSitemap ? [{ role: "own", url: ownSitemap.url, fingerprint: ownSitemap.hash ?? "" }] : [],
      feeds: [],
    };
  }
  const files = liveFiles(site);
  const announce = (role: FileRole, wanted: (file: PublishedFile) => boolean): AnnouncedFile[] =>
    files.filter(wanted).map(({ name, contentHash }) => ({ role, url: fileUrl(site, name), fingerprint: contentHash }));
  const [index] = announce("index", (file) => file.kind === "index");
  const sitemapKinds: readonly string[] = index ? INDEXED_KINDS : ["text"];
  return {
    index,
    sitemaps: announce("sitemap", (file) => sitemapKinds.includes(file.kind)),
    feeds: announce("feed", isFeed),
  };
}

/** Whether the last check saw exactly these files at exactly these addresses. */
export function isVerified(site: Site, delivery: DeliveryState): boolean {
  if (!delivery.abilities.carriesFiles) return delivery.ownSitemap?.live === true;
  if (site.liveVersion === null || delivery.verifiedVersion !== site.liveVersion) return false;
  const seenLive = new Set(delivery.files.filter(({ state }) => state === "live").map(({ url }) => url));
  const { index, sitemaps, feeds } = siteFiles(site, delivery);
  return [...(index ? [index] : []), ...sitemaps, ...feeds].every(({ url }) => seenLive.has(url));
}

function feedsNameHub(site: Site, hub: string): boolean {
  const feeds = liveFiles(site).filter(isFeed);
  const session = `href="${hub.replaceAll("&", "&amp;")}"`;
  return feeds.every(({ hash }) => readStored(hash).includes(session));
}

/** The live version was published before IndexNow or a hub was turned on. */
export function lacksEngineFiles(site: Site): boolean {
  if (site.liveVersion === null) return false;
  const { indexNowKeyFile, hubs } = site.settings.files;
  const hasKey = liveFiles(site).some(({ name }) => name === `${site.indexNowKey}.txt`);
  return (indexNowKeyFile && !hasKey) || !hubs.every((hub) => feedsNameHub(site, hub));
}

/** A hub takes only feeds that name it. */
export function canQueue(site: Site, { kind, address }: Engine, delivery: DeliveryState): boolean {
  return isVerified(site, delivery) && (!ENGINES[kind].needsHubLink || feedsNameHub(site, address));
}

export function notLive({ status, summary, next }: DeliveryState): Problem {
  if (status === "unpublished") {
    return {
      message: "Nothing is published yet, so there is nothing to submit.",
      remedy: "Publish the sitemaps first.",
    };
  }
  return {
    message: `Engines are told only of sitemaps that are seen live. ${summary}`,
    remedy: `${next ?? ""} The submission goes ahead by itself once they are.`.trim(),
  };
}
