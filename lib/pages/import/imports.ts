import { DAY } from "../../base/clock";
import { AppError } from "../../base/errors";
import {
  createImport,
  deleteImportsBefore,
  findImport,
  findRefusals,
  findTakenPaths,
  type ImportPreview,
  type ImportPurpose,
  type RefusedLine,
  type UrlImport,
} from "../../store/pages/imports";
import type { Review } from "./review";

const KEPT = 7 * DAY;
const TAKEN_SHOWN = 20;
const REFUSED_SHOWN = 200;

/** Keeps a reviewed list until the editor confirms it, and returns its id. */
export function saveImport(siteId: number, purpose: ImportPurpose, name: string, review: Review): Promise<number> {
  const { taken, refused, unknown } = review;
  const preview: ImportPreview = {
    name,
    taken: taken.length,
    unknown,
    refused: refused.length,
    firstTaken: taken.slice(0, TAKEN_SHOWN),
    firstRefused: refused.slice(0, REFUSED_SHOWN),
  };
  return createImport(siteId, { purpose, preview, taken, refused });
}

function noSuchImport(): never {
  throw new AppError("no-such-import", {
    message: "That list is no longer here.",
    remedy: "Paste or upload it again.",
  });
}

export async function getImport(siteId: number, id: number): Promise<UrlImport> {
  return (await findImport(siteId, id)) ?? noSuchImport();
}

export async function takenPaths(siteId: number, id: number): Promise<string[]> {
  return (await findTakenPaths(siteId, id)) ?? noSuchImport();
}

export async function refusedLines(siteId: number, id: number): Promise<Iterable<RefusedLine>> {
  return (await findRefusals(siteId, id)) ?? noSuchImport();
}

export function pruneImports(): Promise<void> {
  return deleteImportsBefore(Date.now() - KEPT);
}
