import { randomBytes } from "node:crypto";
import { domainToUnicode } from "node:url";
import { AppError } from "../base/errors";
import type { Site as SiteRow } from "../generated/prisma/client";
import { patchSettings, type SettingsPatch, type SiteSettings, siteSettings } from "../settings/site-settings";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import type { SiteAddress } from "../urls/address";
import { displayPath } from "../urls/identity";
import { createScope, type Scope, twinOrigins } from "../urls/scope";

/** What one run of the command line changes, without storing it. */
export interface Overrides {
  settings?: SettingsPatch;
  exclude?: string[];
  allowPrivate?: boolean;
}

/** A site as the steps use it. It holds sealed secrets, so it never goes to a browser whole. */
export interface Site extends Omit<SiteRow, "settings"> {
  settings: SiteSettings;
  scope: Scope;
  overrides: Overrides;
}

function fromRow(row: SiteRow, overrides: Overrides): Site {
  const stored = siteSettings.parse(JSON.parse(row.settings));
  const settings = overrides.settings ? patchSettings(stored, overrides.settings) : stored;
  const { publicUrl } = settings.general;
  const { dropParameters } = settings.crawl;
  return {
    ...row,
    allowPrivate: overrides.allowPrivate ?? Boolean(row.allowPrivate),
    paused: Boolean(row.paused),
    sample: Boolean(row.sample),
    publishingPaused: Boolean(row.publishingPaused),
    settings,
    scope: createScope(row.url, { homePath: row.homePath, publicUrl, dropParameters }),
    overrides,
  };
}

export function findSite(id: number, overrides: Overrides = {}): Site | undefined {
  const row = sql<SiteRow>("SELECT * FROM Site WHERE id = ?").get(id);
  return row && fromRow(row, overrides);
}

export function getSite(id: number, overrides: Overrides = {}): Site {
  const site = findSite(id, overrides);
  if (site) return site;
  throw new AppError("no-such-site", { message: "That site is no longer here.", remedy: "Pick one from the list." });
}

/** The site as it is stored now, with the same overrides. */
export function reloadSite(site: Site): Site {
  return getSite(site.id, site.overrides);
}

/** The site with this scope, or with its `www.` or `https` twin. */
export function findSiteId({ origin, url }: SiteAddress): number | undefined {
  const byUrl = sql<{ id: number }>("SELECT id FROM Site WHERE url = ?");
  const folder = url.slice(origin.length);
  return twinOrigins(origin)
    .map((twin) => byUrl.get(twin + folder)?.id)
    .find((id) => id !== undefined);
}

/** What a site is called until somebody names it. */
export function defaultName(url: string): string {
  const { hostname, port, pathname } = new URL(url);
  return (domainToUnicode(hostname) || hostname) + (port && `:${port}`) + displayPath(pathname.slice(0, -1));
}

/** Stores a site, unless it or its twin is there already. */
export function ensureSite(
  address: SiteAddress,
  options: { name?: string; allowPrivate?: boolean; sample?: boolean } = {},
): Promise<{ id: number; created: boolean }> {
  return write(() => {
    const known = findSiteId(address);
    if (known !== undefined) return { id: known, created: false };
    const { lastInsertRowid } = sql(
      `INSERT INTO Site (publicId, name, url, homePath, firstHost, indexNowKey, allowPrivate, sample, createdAt)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ).run(
      randomBytes(16).toString("hex"),
      options.name || defaultName(address.url),
      address.url,
      address.homePath,
      new URL(address.url).host.replace(/^www\./, ""),
      randomBytes(16).toString("hex"),
      Number(options.allowPrivate ?? false),
      Number(options.sample ?? false),
      Date.now(),
    );
    return { id: Number(lastInsertRowid), created: true };
  });
}

/** Changes only the settings named, so two editors saving different screens lose nothing. */
export function updateSettings(siteId: number, patch: SettingsPatch): Promise<Site> {
  return write(() => {
    const settings = patchSettings(getSite(siteId).settings, patch);
    sql("UPDATE Site SET settings = ? WHERE id = ?").run(JSON.stringify(settings), siteId);
    return getSite(siteId);
  });
}
