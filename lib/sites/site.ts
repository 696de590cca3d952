import { randomBytes } from "node:crypto";
import { domainToUnicode } from "node:url";
import { AppError } from "../base/errors";
import { parseStored, typedName } from "../base/fields";
import { compareSettings, settingSubject } from "../settings/changes";
import { spreadTime } from "../settings/schedule-settings";
import { patchSettings, type SettingsPatch, type SiteSettings, siteSettings } from "../settings/site-settings";
import { recordEdits, reserveActivityId } from "../store/edits";
import { recordMove } from "../store/publish/moves";
import {
  countSites,
  findSiteIdByUrl,
  findSiteRecord,
  findSiteRecords,
  insertSite,
  type SiteRecord,
  saveSiteSettings,
} from "../store/sites";
import { write } from "../store/transaction";
import type { SiteAddress } from "../urls/address";
import { displayPath } from "../urls/identity";
import { createScope, originAliases, publicRoot, type Scope } from "../urls/scope";

/** What one run of the command line changes, without storing it. */
export interface Overrides {
  settings?: SettingsPatch;
  exclude?: string[];
  /** What the files call the site. */
  name?: string;
  allowPrivate?: boolean;
  noStylesheet?: boolean;
}

/** A site as the steps use it. It holds sealed secrets, so it never goes to a browser whole. */
export interface Site extends SiteRecord {
  settings: SiteSettings;
  scope: Scope;
  overrides: Overrides;
}

function fromRecord(record: SiteRecord, overrides: Overrides): Site {
  const stored = parseStored(siteSettings, record.settings);
  const settings = overrides.settings ? patchSettings(stored, overrides.settings) : stored;
  const { publicUrl } = settings.general;
  const { dropParameters } = settings.crawl;
  return {
    ...record,
    allowPrivate: overrides.allowPrivate ?? record.allowPrivate,
    settings,
    scope: createScope(record.url, { homePath: record.homePath, publicUrl, dropParameters }),
    overrides,
  };
}

export function findSite(id: number, overrides: Overrides = {}): Site | undefined {
  const record = findSiteRecord(id);
  return record && fromRecord(record, overrides);
}

/** Those that exist, from one query. */
export function findSites(ids: number[]): Site[] {
  return findSiteRecords(ids).map((record) => fromRecord(record, {}));
}

export function getSite(id: number, overrides: Overrides = {}): Site {
  const site = findSite(id, overrides);
  if (site) return site;
  throw new AppError("no-such-site");
}

/** The site as it is stored now, with the same overrides. */
export function reloadSite(site: Site): Site {
  return getSite(site.id, site.overrides);
}

/** The site with this scope, with or without `www.`, over http or https. */
export function findSiteId({ origin, url }: SiteAddress): number | undefined {
  const folder = url.slice(origin.length);
  return originAliases(origin)
    .map((alias) => findSiteIdByUrl(alias + folder))
    .find((id) => id !== undefined);
}

export const siteName = typedName.max(100);

/** What a site is called until somebody names it. */
export function defaultName(url: string): string {
  const { hostname, port, pathname } = new URL(url);
  return (domainToUnicode(hostname) || hostname) + (port && `:${port}`) + displayPath(pathname.slice(0, -1));
}

/** Stores a site, unless `findSiteId` finds it. */
export function ensureSite(
  address: SiteAddress,
  options: { name?: string; allowPrivate?: boolean; sample?: boolean } = {},
): Promise<{ id: number; created: boolean }> {
  return write(() => {
    const known = findSiteId(address);
    if (known !== undefined) return { id: known, created: false };
    const id = insertSite({
      publicId: randomBytes(16).toString("hex"),
      name: options.name || defaultName(address.url),
      url: address.url,
      homePath: address.homePath,
      firstHost: new URL(address.url).host.replace(/^www\./, ""),
      indexNowKey: randomBytes(16).toString("hex"),
      allowPrivate: options.allowPrivate ?? false,
      sample: options.sample ?? false,
      settings: { cleanup: { enabled: true }, schedule: { time: spreadTime(countSites()) } },
    });
    return { id, created: true };
  });
}

/** Changes only the settings named, so two editors saving different screens lose nothing. */
export function updateSettings(siteId: number, patch: SettingsPatch): Promise<Site> {
  return write(() => {
    const before = getSite(siteId);
    saveSiteSettings(siteId, patchSettings(before.settings, patch));
    const site = getSite(siteId);
    const changed = compareSettings(before.settings, site.settings).map(settingSubject);
    if (changed.length > 0) recordEdits(siteId, reserveActivityId(), changed);
    if (publicRoot(site.scope) !== publicRoot(before.scope)) recordMove(siteId, publicRoot(site.scope));
    return site;
  });
}
