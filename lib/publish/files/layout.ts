import { wholeSeconds } from "../../base/clock";
import { hashText } from "../../base/hash";
import { VERSION } from "../../base/version";
import type { FileSettings } from "../../settings/file-settings";
import { languageTag } from "../../sitemaps/languages";
import { defaultName, type Site } from "../../sites/site";
import { sql } from "../../store/database/sql";
import { escapeUrl } from "../../urls/identity";
import { publicRoot, type Scope } from "../../urls/scope";
import { fileUrl } from "../versions/versions";

/** Where the files are and whom they name. These follow the site's settings even while its pages are held. */
interface Addressing {
  base: string;
  hubs: string[];
  indexNowKey: string | null;
}

/** A change in any of this can change every entry and file. */
export interface Shape {
  name: string;
  scope: Scope;
  language: string;
  files: Omit<FileSettings, "baseUrl" | "hubs" | "indexNowKeyFile">;
  program: string;
}

/** Besides its entries, all that a version's files are made from. */
export interface Layout {
  shape: Shape;
  /** Sums up robots.txt and the repeated blocks, which can change any entry, but files only through their entries. */
  rules: number;
  addressing: Addressing;
  description: string;
  firstHost: string;
  /** The time of the first publication. */
  since: number;
}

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

/** The home page, or what it leads to, or failing both the first listed page. */
function frontPage(site: Site): { language: string | null; description: string | null } | undefined {
  const listed = `SELECT language, description FROM Page JOIN Content ON pageId = id
    WHERE siteId = @siteId AND +verdict = 'listed'`;
  const leadsTo = "SELECT coalesce(redirectTo, canonical) FROM Page WHERE siteId = @siteId AND path = @home";
  const find = (rest: string): ReturnType<typeof frontPage> =>
    sql<ReturnType<typeof frontPage>>(`${listed} ${rest}`).get({ siteId: site.id, home: site.homePath });
  const home = find("AND path = @home") ?? find(`AND path = (${leadsTo})`);
  const early = "SELECT path FROM Page WHERE siteId = @siteId AND +verdict = 'listed' ORDER BY path LIMIT 1000";
  return (
    home ?? { language: find(`AND path IN (${early}) ORDER BY path LIMIT 1`)?.language ?? null, description: null }
  );
}

/** A site that nobody has named is called by its address, which must not give away a staging host. */
function publicName({ name, url, scope }: Site): string {
  return name === defaultName(url) ? defaultName(publicRoot(scope)) : name;
}

export function repeatedBlocks(siteId: number): number[] {
  return sql<number>("SELECT hash FROM RepeatedBlock WHERE siteId = ? AND until IS NULL ORDER BY hash")
    .pluck()
    .all(siteId);
}

export function layoutOf(site: Site, since = wholeSeconds(Date.now())): Layout {
  const { baseUrl: _base, hubs: _hubs, indexNowKeyFile: _key, ...files } = site.settings.files;
  const front = frontPage(site);
  // Some sites print the time in a comment, which must not make every publication start afresh.
  const robots = site.robotsTxt.replace(/#.*/g, "");
  const rules = hashText([site.settings.listing.robotsAgent, robots, repeatedBlocks(site.id)].join("\n"));
  return {
    shape: {
      name: publicName(site),
      scope: site.scope,
      language: languageTag(front?.language ?? null),
      files,
      program: VERSION,
    },
    rules,
    addressing: addressingOf(site),
    description: front?.description ?? "",
    firstHost: site.firstHost,
    since,
  };
}
