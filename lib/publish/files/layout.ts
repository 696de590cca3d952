import { wholeSeconds } from "../../base/clock";
import { hashText } from "../../base/hash";
import { VERSION } from "../../base/version";
import { languageTag } from "../../sitemaps/languages";
import { findSharedText } from "../../sitemaps/shared-text";
import { defaultName, type Site } from "../../sites/site";
import type { Addressing, Layout } from "../../store/publish/layout";
import { frontPage, repeatedBlocks, sampleOfTexts } from "../../store/publish/site-facts";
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

/** Until somebody names a site, it has the name that it declares, else its address, which must not give away a staging host. */
export function publicName({ name, url, scope, advertised, overrides }: Site): string {
  if (overrides.name) return overrides.name;
  if (name !== defaultName(url)) return name;
  const { siteName }: { siteName?: string } = JSON.parse(advertised);
  return siteName ?? defaultName(publicRoot(scope));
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
      shared: findSharedText(sampleOfTexts(site.id)),
      files,
      program: VERSION,
    },
    rules,
    addressing: addressingOf(site),
    description: front.description ?? "",
    firstHost: site.firstHost,
    since: Math.min(since, wholeSeconds(Date.now())),
  };
}
