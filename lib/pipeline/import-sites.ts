import { setMaxListeners } from "node:events";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { type Actor, actorSchema } from "../activity/record";
import { DAY } from "../base/clock";
import { AppError, isAppError, problemOf } from "../base/errors";
import { log } from "../base/log";
import { formatCount } from "../base/words";
import type { Handler } from "../jobs/handler";
import { defineJob, enqueueWithin } from "../jobs/queue";
import { isPausedAfterRestore } from "../settings/restore-pause";
import type { AddressQuestion, TypedAddress } from "../sites/locate-site";
import type { ImportLine, LineOutcome } from "../sites/pasted-sites";
import { deleteSiteImportsBefore, findSiteImport, insertSiteImport, saveImportLines } from "../store/site-imports";
import { write } from "../store/transaction";
import { parseSiteAddress } from "../urls/address";
import { addSite } from "./add-site";

export const MOST_LINES = 200;
const KEPT = 30 * DAY;

export interface SiteImport {
  tags: string[];
  lines: ImportLine[];
}

const importJob = defineJob({
  kind: "import-sites",
  payload: z.object({ importId: z.int(), actor: actorSchema }),
  overlaps: true,
  waits: true,
});

export function getSiteImport(id: number): SiteImport {
  const stored = findSiteImport(id);
  if (!stored) throw new AppError("no-such-site-list");
  return stored as SiteImport;
}

function queueImport(importId: number, actor: Actor): void {
  enqueueWithin(importJob, { siteId: null, key: String(importId), payload: { importId, actor } });
}

/** Stores the list and has the worker add its sites, so that no slow one keeps the request waiting. Returns its id. */
export async function startSiteImport(list: SiteImport, actor: Actor): Promise<number> {
  if (list.lines.length > MOST_LINES) {
    const message = `That is ${formatCount(list.lines.length)} sites, and ${MOST_LINES} can be added at once.`;
    throw new AppError("bad-address", { message, remedy: "Paste them in parts.", field: "address" });
  }
  return write(() => {
    const id = insertSiteImport(list);
    queueImport(id, actor);
    return id;
  });
}

export interface Answer {
  ask: AddressQuestion["ask"];
  /** Places in the list. */
  places: number[];
  /** For the question of how much of a site is meant. */
  folder?: string;
}

/** Tries those lines again that still have this question open. An answer to one question answers no other. */
export function answerImport(id: number, { ask, places, folder = "/" }: Answer, actor: Actor): Promise<void> {
  const answer = { folder: { folder }, private: { allowPrivate: true }, down: { evenIfDown: true } }[ask];
  return write(() => {
    const { lines } = getSiteImport(id);
    for (const line of places.flatMap((place) => lines[place] ?? [])) {
      if (line.outcome.state !== "question" || line.outcome.question.ask !== ask) continue;
      line.outcome = { state: "waiting", typed: { ...line.outcome.typed, ...answer } };
    }
    saveImportLines(id, lines);
    queueImport(id, actor);
  });
}

async function tryToAdd(typed: TypedAddress, tags: string[], actor: Actor, signal: AbortSignal): Promise<LineOutcome> {
  try {
    const result = await addSite({ ...typed, tags }, actor, signal);
    if ("ask" in result) return { state: "question", typed, question: result };
    return { state: result.created ? "added" : "exists", siteId: result.id };
  } catch (error) {
    signal.throwIfAborted();
    if (!isAppError(error)) log.error("import-sites.failed", { error });
    const { message, remedy } = problemOf(error);
    return { state: "refused", problem: { message, remedy } };
  }
}

/** An answer starts a second run, which may try a line that the first still waits for. The run that added it is right. */
function recordOutcome(id: number, place: number, tried: LineOutcome, outcome: LineOutcome): Promise<void> {
  return write(() => {
    const { lines } = getSiteImport(id);
    const line = lines[place];
    if (!line || (outcome.state !== "added" && !isDeepStrictEqual(line.outcome, tried))) return;
    saveImportLines(id, lines.with(place, { ...line, outcome }));
  });
}

/** Every server is asked at once, and each about one of its sites at a time. */
async function runImport(id: number, actor: Actor, signal: AbortSignal): Promise<void> {
  const { lines, tags } = getSiteImport(id);
  const byServer = new Map<string, Promise<void>>();
  for (const [place, { outcome }] of lines.entries()) {
    if (outcome.state !== "waiting") continue;
    const { origin } = parseSiteAddress(outcome.typed.address);
    const add = async (): Promise<void> =>
      recordOutcome(id, place, outcome, await tryToAdd(outcome.typed, tags, actor, signal));
    byServer.set(origin, byServer.get(origin)?.then(add) ?? add());
  }
  // Nothing may still be writing when the job is reported as over.
  await Promise.allSettled(byServer.values());
  await Promise.all(byServer.values());
}

export const importSitesHandler: Handler = {
  type: importJob,
  isSuspended: isPausedAfterRestore,
  run({ payload, signal }) {
    const { importId, actor } = importJob.payload.parse(payload);
    // Each request in flight listens, which Node would take for a leak.
    setMaxListeners(0, signal);
    return runImport(importId, actor, signal);
  },
};

export function pruneSiteImports(): Promise<void> {
  return deleteSiteImportsBefore(Date.now() - KEPT);
}
