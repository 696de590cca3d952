import type { Version as VersionRow } from "../../generated/prisma/client";
import type { Reason } from "../../listing/reasons";
import { sql } from "../../store/database/sql";
import type { Peak } from "../../store/publish/guard";
import type { Layout } from "../files/layout";
import type { Hold } from "../guard/guard";

export interface Difference {
  added: number;
  redated: number;
  removed: Partial<Record<Reason, number>>;
}

export type Cause = "publish" | "force" | "refresh" | "restore";

export interface Version extends Omit<VersionRow, "cause" | "difference" | "holds" | "layout" | "peaks"> {
  peaks: Peak[];
  cause: Cause;
  difference: Difference;
  holds: Hold[];
  layout: Layout;
}

export function noDifference(): Difference {
  return { added: 0, redated: 0, removed: {} };
}

export function removedCount({ removed }: Pick<Difference, "removed">): number {
  return Object.values(removed).reduce((sum, count) => sum + count, 0);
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

/** Read afresh, since a Site in hand may be older than the last publication. 0 before the first. */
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

export function lastTouch(siteId: number): number {
  return sql<number | null>("SELECT max(id) FROM Touch WHERE siteId = ?").pluck().get(siteId) ?? 0;
}
