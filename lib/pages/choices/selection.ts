import * as z from "zod";
import { AppError } from "../../base/errors";
import { plural } from "../../base/words";
import { sql } from "../../store/database/sql";
import { letOthersIn } from "../../store/transaction";
import { takenPaths } from "../import/drafts";
import { urlFilter } from "../list/filter";
import { countMatching } from "../list/list";
import { walkMatching } from "../list/rows";

/** The URLs that a change is for. */
export const selection = z.union([
  z.object({ ids: z.array(z.int()) }),
  z.object({ paths: z.array(z.string()) }),
  /** `lastId` leaves out what a crawl finds after the editor asked. */
  z.object({ filter: urlFilter, lastId: z.int().optional() }),
  z.object({ importId: z.int() }),
]);
export type Selection = z.infer<typeof selection>;

const BATCH = 500;
const MOST_BY_NAME = 10_000;

function namedPaths(siteId: number, chosen: Exclude<Selection, { filter: unknown }>): string[] {
  if ("importId" in chosen) return takenPaths(siteId, chosen.importId);
  if ("paths" in chosen) return [...new Set(chosen.paths)];
  const pathOf = sql<string>("SELECT path FROM Page WHERE id = ? AND siteId = ?").pluck();
  return [...new Set(chosen.ids)].flatMap((id) => pathOf.get(id, siteId) ?? []);
}

/** With `more`, at least that many. */
export async function countSelected(siteId: number, chosen: Selection): Promise<{ total: number; more: boolean }> {
  if ("filter" in chosen) return countMatching(siteId, chosen.filter);
  return { total: namedPaths(siteId, chosen).length, more: false };
}

/** The same selection, closed to URLs found from now on. */
export function asOfNow(chosen: Selection): Selection {
  if (!("filter" in chosen)) return chosen;
  return { ...chosen, lastId: sql<number | null>("SELECT max(id) FROM Page").pluck().get() ?? 0 };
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
  if (!("filter" in chosen)) return yield* inBatches(namedPaths(siteId, chosen));
  for await (const rows of walkMatching(siteId, chosen.filter, chosen.lastId)) {
    yield* inBatches(rows.map(({ path }) => path));
  }
}

/** The selected paths all at once, for work that takes only so many. `otherwise` says what to do with more. */
export async function fewPaths(siteId: number, chosen: Selection, otherwise: string): Promise<string[]> {
  const paths: string[] = [];
  for await (const batch of selectedPaths(siteId, chosen)) {
    if (paths.push(...batch) <= MOST_BY_NAME) continue;
    throw new AppError("too-many-urls", {
      message: `Choose at most ${plural(MOST_BY_NAME, "URL")}.`,
      remedy: otherwise,
    });
  }
  if (paths.length > 0) return paths;
  throw new AppError("no-such-page", { message: "Those URLs are no longer here.", remedy: "Reload the screen." });
}
