import type { Version as VersionRow } from "../../generated/prisma/client";
import { sql } from "../database/sql";
import { type Difference, noDifference } from "./difference";
import type { Peak } from "./guard";
import type { Hold } from "./holds";
import type { Layout } from "./layout";

export type Cause = "publish" | "force" | "refresh" | "restore";

export interface Version extends Omit<VersionRow, "cause" | "difference" | "holds" | "layout" | "peaks"> {
  peaks: Peak[];
  cause: Cause;
  difference: Difference;
  holds: Hold[];
  layout: Layout;
}

function fromRow(row: VersionRow): Version {
  return {
    ...row,
    complete: Boolean(row.complete),
    cause: row.cause as Cause,
    difference: { ...noDifference(), ...JSON.parse(row.difference) },
    peaks: JSON.parse(row.peaks),
    holds: JSON.parse(row.holds),
    layout: JSON.parse(row.layout),
  };
}

/** A published version or a finished draft. */
export function findVersion(siteId: number, number: number): Version | undefined {
  const row = sql<VersionRow>("SELECT * FROM Version WHERE siteId = ? AND number = ? AND state <> 'building'").get(
    siteId,
    number,
  );
  return row && fromRow(row);
}

/** 0 before the first publication. Prefer it to `Site.liveVersion`, which may have been read before the last one. */
export function liveNumber(siteId: number): number {
  return sql<number | null>("SELECT liveVersion FROM Site WHERE id = ?").pluck().get(siteId) ?? 0;
}

export function liveVersion(siteId: number): Version | undefined {
  return findVersion(siteId, liveNumber(siteId));
}

export function draftVersion(siteId: number): Version | undefined {
  return findVersion(siteId, liveNumber(siteId) + 1);
}

/** Newest first. */
export function publishedVersions(siteId: number): Version[] {
  return sql<VersionRow>("SELECT * FROM Version WHERE siteId = ? AND state = 'published' ORDER BY number DESC")
    .all(siteId)
    .map(fromRow);
}

/** The sites whose live news sitemap holds an article that is too old. */
export function sitesWithOldNews(): number[] {
  return sql<number>(
    "SELECT s.id FROM Site s JOIN Version v ON v.siteId = s.id AND v.number = s.liveVersion WHERE v.newsUntil <= ?",
  )
    .pluck()
    .all(Date.now());
}

/** Returns whether that changed anything. Call it inside `write`. */
export function setPublishingPaused(siteId: number, paused: boolean): boolean {
  const update = sql("UPDATE Site SET publishingPaused = @paused WHERE id = @siteId AND publishingPaused <> @paused");
  return update.run({ siteId, paused: Number(paused) }).changes > 0;
}
