import * as z from "zod";
import { AppError } from "../../base/errors";
import { plural } from "../../base/words";
import { walkMatchingPaths } from "../../store/pages/list/scans";
import { highestPageId, pathsOfPages } from "../../store/pages/pages";
import { letOthersIn } from "../../store/transaction";
import { takenPaths } from "../import/imports";
import { toPageFilter, urlFilter } from "../list/filter";
import { countMatching } from "../list/list";

/** The URLs that a change is for. */
export const selection = z.union([
  z.object({ ids: z.array(z.int()) }),
  z.object({ paths: z.array(z.string()) }),
  /** `lastId` leaves out what a crawl finds after the editor asked. */
  z.object({ filter: urlFilter, lastId: z.int().optional() }),
  z.object({ importId: z.int() }),
]);
export type Selection = z.infer<typeof selection>;

const BATCH = 1000;
const MAX_LISTED_PATHS = 10_000;

async function namedPaths(siteId: number, chosen: Exclude<Selection, { filter: unknown }>): Promise<string[]> {
  if ("importId" in chosen) return takenPaths(siteId, chosen.importId);
  if ("paths" in chosen) return [...new Set(chosen.paths)];
  return pathsOfPages(siteId, [...new Set(chosen.ids)]);
}

/** When `more` is true, `total` is a lower bound. */
export async function countSelected(siteId: number, chosen: Selection): Promise<{ total: number; more: boolean }> {
  if ("filter" in chosen) return countMatching(siteId, chosen.filter);
  return { total: (await namedPaths(siteId, chosen)).length, more: false };
}

/** The same selection, without any URL that a crawl finds from now on. */
export function freezeSelection(chosen: Selection): Selection {
  if (!("filter" in chosen)) return chosen;
  return { ...chosen, lastId: highestPageId() };
}

async function* inBatches(paths: string[]): AsyncGenerator<string[]> {
  for (let at = 0; at < paths.length; at += BATCH) {
    const started = performance.now();
    yield paths.slice(at, at + BATCH);
    await letOthersIn(started);
  }
}

/** The selected paths, in batches that each fit one short transaction. */
export async function* selectedPaths(siteId: number, chosen: Selection): AsyncGenerator<string[]> {
  if (!("filter" in chosen)) return yield* inBatches(await namedPaths(siteId, chosen));
  for await (const paths of walkMatchingPaths(siteId, toPageFilter(chosen.filter), chosen.lastId)) {
    yield* inBatches(paths);
  }
}

/** The selected paths as one list. Too many is an error, which gives `remedy` as the next step. */
export async function listSelectedPaths(siteId: number, chosen: Selection, remedy: string): Promise<string[]> {
  const paths: string[] = [];
  for await (const batch of selectedPaths(siteId, chosen)) {
    if (paths.push(...batch) <= MAX_LISTED_PATHS) continue;
    throw new AppError("too-many-urls", {
      message: `Choose at most ${plural(MAX_LISTED_PATHS, "URL")}.`,
      remedy,
    });
  }
  if (paths.length > 0) return paths;
  throw new AppError("no-such-page", { message: "Those URLs are no longer here.", remedy: "Reload the screen." });
}
