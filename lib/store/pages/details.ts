import type { Page } from "../../generated/prisma/client";
import { unpackIds } from "../database/packed";
import { sql } from "../database/sql";

export type PageFacts = Pick<
  Page,
  | "fetchedAt"
  | "foundIn"
  | "contentType"
  | "canonical"
  | "canonicalIgnored"
  | "failure"
  | "noindex"
  | "nofollow"
  | "unavailableAfter"
>;

/** What the last fetch found, and the ids of the pages that are stored as linking to this one. */
export function findPageFacts(
  siteId: number,
  pageId: number,
): { facts: PageFacts; linkedFrom: Uint32Array } | undefined {
  const found = sql<PageFacts & { sources: Buffer | null }>(
    `SELECT fetchedAt, foundIn, contentType, canonical, canonicalIgnored, failure, noindex, nofollow,
       unavailableAfter, sources
     FROM Page LEFT JOIN Backlinks ON pageId = id WHERE id = ? AND siteId = ?`,
  ).get(pageId, siteId);
  if (!found) return undefined;
  const { sources, ...facts } = found;
  return { facts, linkedFrom: sources ? unpackIds(sources) : new Uint32Array() };
}
