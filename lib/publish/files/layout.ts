import { wholeSeconds } from "../../base/clock";
import { hashText } from "../../base/hash";
import { VERSION } from "../../base/version";
import { languageTag } from "../../sitemaps/languages";
import { defaultName, type Site } from "../../sites/site";
import type { Addressing, Layout } from "../../store/publish/layout";
import { frontPage, repeatedBlocks } from "../../store/publish/site-facts";
import { escapeUrl } from "../../urls/identity";
import { publicRoot } from "../../urls/scope";
import { fileUrl } from "../versions/versions";

export function sameData(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function addressingOf(site: Site): Addressing {
  const { hubs, indexNowKeyFile } = site.settings.files;
  return {
    base: escapeUrl(new URL(fileUrl(site, "")).href),
    hubs,
    indexNowKey: indexNowKeyFile ? site.indexNowKey : null,
  };
}

/** A site that nobody has named is called by its address, which must not give away a staging host. */
function publicName({ name, url, scope }: Site): string {
  return name === defaultName(url) ? defaultName(publicRoot(scope)) : name;
}

export function layoutOf(site: Site, since = wholeSeconds(Date.now())): Layout {
  const { baseUrl: _base, hubs: _hubs, indexNowKeyFile: _key, ...files } = site.settings.files;
  const front = frontPage(site.id, site.homePath);
  // Some sites print the time in a comment, which must not make every publication read every page.
  const robots = site.robotsTxt.replace(/#.*/g, "");
  const rules = hashText([site.settings.listing.robotsAgent, robots, repeatedBlocks(site.id)].join("\n"));
  return {
    shape: {
      name: publicName(site),
      scope: site.scope,
      language: languageTag(front.language),
      files,
      program: VERSION,
    },
    rules,
    addressing: addressingOf(site),
    description: front.description ?? "",
    firstHost: site.firstHost,
    since,
  };
}
