import { randomInt } from "node:crypto";
import { hashBytes } from "../../files/store";
import type { Site } from "../../sites/site";
import { deliveredAsUrls, otherDeliveringSiteUrls, publishedHashes } from "../../store/deliver/ownership";
import { publicRoot } from "../../urls/scope";
import type { Section } from "./record";

/** A site as an ownership record knows it: by its addresses, since nothing else survives a new data folder. */
export interface Owner extends Omit<Section, "files"> {
  site: Site;
  /** Whether this is, or was, the site's crawled or public address. */
  hasAddress(url: string): boolean;
  wrote(section: Section): boolean;
  /** The content hashes of the site's kept versions, by file name. */
  published: Map<string, Set<string>>;
  /** A name under which a file waits until it is whole. It is random, as the file may be the IndexNow key. */
  newDraftName(): string;
  /** Whether one of this site's deliveries left that file. Another site's may be in use. */
  leftDraft(name: string): boolean;
}

/** The same for http and https, and with and without `www.`. */
function fingerprintOf(url: string): string {
  return hashBytes(url.replace(/^https?:\/\/(www\.)?/, "")).slice(0, 16);
}

export function ownerOf(site: Site): Owner {
  const fingerprint = fingerprintOf(site.url);
  const publicUrl = publicRoot(site.scope);
  const own = new Set([site.url, publicUrl, ...deliveredAsUrls(site.id)].map(fingerprintOf));
  const neighbours = new Set(otherDeliveringSiteUrls(site.id).map(fingerprintOf));
  const hasAddress = (url: string): boolean => own.has(fingerprintOf(url));
  return {
    site,
    fingerprint,
    publicUrl,
    hasAddress,
    wrote(section) {
      if (section.fingerprint === fingerprint) return true;
      // A staging copy shares its public address with the live site, and the dashboard may manage both.
      if (neighbours.has(section.fingerprint)) return false;
      return own.has(section.fingerprint) || hasAddress(section.publicUrl);
    },
    published: publishedHashes(site.id),
    newDraftName: () => `.mapwright-${fingerprint}-${randomInt(2 ** 47)}.part`,
    leftDraft(name) {
      const draft = /^\.mapwright-(?:(\w+)-)?\d+\.part$/.exec(name);
      return draft !== null && own.has(draft[1] ?? fingerprint);
    },
  };
}
