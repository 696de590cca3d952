import type { Site as SiteRow } from "../generated/prisma/client";
import { db } from "./database/prisma";
import { sql } from "./database/sql";

export interface SiteRecord extends Omit<SiteRow, "settings"> {
  /** As stored, without defaults. */
  settings: unknown;
}

type NewSite = Pick<
  SiteRow,
  "publicId" | "name" | "url" | "homePath" | "firstHost" | "indexNowKey" | "allowPrivate" | "sample"
> & { settings: object };

function toRecord(row: SiteRow): SiteRecord {
  return {
    ...row,
    allowPrivate: Boolean(row.allowPrivate),
    paused: Boolean(row.paused),
    sample: Boolean(row.sample),
    linksStale: Boolean(row.linksStale),
    echoesAddresses: Boolean(row.echoesAddresses),
    publishingPaused: Boolean(row.publishingPaused),
    settings: JSON.parse(row.settings),
  };
}

/** Synchronous, because crawls and publications read their site again for each batch. */
export function findSiteRecord(id: number): SiteRecord | undefined {
  const row = sql<SiteRow>("SELECT * FROM Site WHERE id = ?").get(id);
  return row && toRecord(row);
}

/** Those that exist, in the order given. */
export function findSiteRecords(ids: number[]): SiteRecord[] {
  const rows = sql<SiteRow>(
    "SELECT Site.* FROM json_each(?) wanted JOIN Site ON Site.id = wanted.value ORDER BY wanted.key",
  );
  return rows.all(JSON.stringify(ids)).map(toRecord);
}

export function findSiteIdByUrl(url: string): number | undefined {
  return sql<number>("SELECT id FROM Site WHERE url = ?").pluck().get(url);
}

export function countSites(): number {
  return sql<number>("SELECT count(*) FROM Site").pluck().get() ?? 0;
}

/** For use inside `write`. Returns the new id. */
export function insertSite(site: NewSite): number {
  const insert = sql(
    `INSERT INTO Site (publicId, name, url, homePath, firstHost, indexNowKey, allowPrivate, sample, settings, createdAt)
     VALUES (@publicId, @name, @url, @homePath, @firstHost, @indexNowKey, @allowPrivate, @sample, @settings, @createdAt)`,
  );
  const row = {
    ...site,
    allowPrivate: Number(site.allowPrivate),
    sample: Number(site.sample),
    settings: JSON.stringify(site.settings),
    createdAt: Date.now(),
  };
  return Number(insert.run(row).lastInsertRowid);
}

/** If review is off now, the pages that have been published meanwhile are no longer new. */
function exemptPublishedFromReview(siteId: number): void {
  const live = sql<number | null>(
    "SELECT liveVersion FROM Site WHERE id = ? AND (settings ->> '$.listing.reviewNewUrls') IS NOT 1",
  );
  const version = live.pluck().get(siteId);
  if (!version) return;
  sql(
    `UPDATE Page SET needsReview = 0 WHERE siteId = ? AND needsReview
       AND EXISTS (SELECT 1 FROM Entry WHERE pageId = Page.id AND fromVersion <= ?)`,
  ).run(siteId, version);
}

/** For use inside `write`, after reading the settings that it replaces. */
export function saveSiteSettings<Settings extends { listing: { reviewNewUrls: boolean } }>(
  id: number,
  settings: Settings,
): void {
  if (settings.listing.reviewNewUrls) exemptPublishedFromReview(id);
  sql("UPDATE Site SET settings = ? WHERE id = ?").run(JSON.stringify(settings), id);
}

export async function updateSite(
  id: number,
  data: Partial<Pick<SiteRow, "name" | "allowPrivate" | "paused" | "access">>,
): Promise<void> {
  await db().site.updateMany({ where: { id }, data });
}

/** Changes nothing unless the step is one of `from`, so that an old tab cannot take the set-up back. */
export async function moveSetupStep(id: number, from: (string | null)[], to: string | null): Promise<void> {
  await db().site.updateMany({
    where: { id, OR: from.map((setupStep) => ({ setupStep })) },
    data: { setupStep: to },
  });
}

export function hasSchedule(siteId: number): boolean {
  return sql("SELECT 1 FROM Schedule WHERE siteId = ?").get(siteId) !== undefined;
}

export async function ensureSchedule(siteId: number): Promise<void> {
  if (hasSchedule(siteId)) return;
  await db().$transaction((tx) =>
    tx.schedule.upsert({ where: { siteId }, create: { siteId, countedFrom: Date.now() }, update: {} }),
  );
}

export async function findSiteIdByPublicId(publicId: string): Promise<number | undefined> {
  return (await db().site.findUnique({ where: { publicId }, select: { id: true } }))?.id;
}

/** In the order in which they were added. */
export async function allSiteIds(): Promise<number[]> {
  return (await db().site.findMany({ select: { id: true }, orderBy: { id: "asc" } })).map(({ id }) => id);
}

/** Synchronous, because the sample's server asks for each request. */
export function findSampleSiteId(): number | undefined {
  return sql<number>("SELECT id FROM Site WHERE sample").pluck().get();
}
