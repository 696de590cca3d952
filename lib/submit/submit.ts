import { type Actor, recordActivity } from "../activity/record";
import { isAppError, type Problem } from "../base/errors";
import { plural } from "../base/words";
import { type DeliveryState, deliveryState } from "../deliver/state";
import { withLock } from "../jobs/lock";
import { reloadSite, type Site } from "../sites/site";
import { clearAcceptedFingerprints } from "../store/submit/accepted-files";
import { updateEngineProgress } from "../store/submit/engines";
import { countOutbox, requeueRefused } from "../store/submit/outbox";
import { write } from "../store/transaction";
import { blockerFor, filesAddress, usableEngines } from "./engines/blockers";
import { type Engine, findEngine } from "./engines/lookup";
import { takesChanges, takesPages } from "./outbox/changes";
import { isDue, maySend } from "./outbox/due";
import { reviewWithheld } from "./outbox/outbox";
import { choosablePages, queueChanges, queueChosen } from "./outbox/queue";
import { sendOutbox } from "./outbox/send";
import { canQueue, isVerified, notLive, siteFiles } from "./site-files";

export interface SubmitOptions {
  actor: Actor;
  /** Send these pages alone, changed or not. */
  paths?: string[];
  /** Send every page and file again. */
  everything?: boolean;
  signal?: AbortSignal;
}

interface EngineOutcome {
  engineId: number;
  name: string;
  sent: number;
  /** How many addresses are still queued. `run --json` was released with this name. */
  owed: number;
  problem?: Problem;
  refused: boolean;
}

export interface SubmitOutcome {
  outcome: "sent" | "nothing-new" | "no-engines" | "not-live" | "trouble";
  problem?: Problem;
  sent: number;
  retryAt?: number;
  engines: EngineOutcome[];
}

const RETRY = "Mapwright, from the outbox";
export const NO_ENGINES: SubmitOutcome = { outcome: "no-engines", sent: 0, engines: [] };

/** Makes the outbox due as soon as the engine allows. After a crash, `sendDue` then takes over. */
function makeDue({ id, notBefore }: Engine): Promise<void> {
  return write(() => updateEngineProgress(id, { retryAt: Math.max(Date.now(), notBefore ?? 0) }));
}

/**
 * Stores that a Submit was asked for, so that `sendDue` finishes it after a crash or once the files are live.
 * Returns false when the site has no engine to submit to.
 */
export async function recordSubmitRequest(site: Site, { actor, paths, everything }: SubmitOptions): Promise<boolean> {
  const engines = usableEngines(site, deliveryState(site));
  if (engines.length === 0) return false;
  if (paths || site.liveVersion === null) return true;
  await write(() => {
    for (const engine of engines) {
      updateEngineProgress(engine.id, {
        requestedBy: actor.name,
        ...(everything && takesChanges(engine) && { backfill: "again" }),
      });
      if (everything) clearAcceptedFingerprints(engine.id);
    }
  });
  return true;
}

/** Queues what is new, then sends. A refusal is tried again only for a person, or along with something new. */
async function submitTo(
  site: Site,
  engine: Engine,
  delivery: DeliveryState,
  { actor, paths, signal }: Partial<SubmitOptions>,
): Promise<number> {
  const byPerson = Boolean(actor?.id);
  const actorName = actor?.name ?? engine.requestedBy ?? RETRY;
  if (byPerson) await requeueRefused(engine.id);
  if (actor) await reviewWithheld(site, engine);
  let added = 0;
  if (paths) added = await queueChosen(site, engine, choosablePages(site, paths));
  else if (engine.requestedBy !== null && canQueue(site, engine, delivery)) {
    if (engine.failure === null) await makeDue(engine);
    added = await queueChanges(site, engine, siteFiles(site, delivery));
  }
  if (byPerson || (added > 0 && (engine.retryAt === null || engine.failures === 0))) await makeDue(engine);

  const now = findEngine(site.id, engine.id);
  if (!now?.enabled || !maySend(site, now, delivery)) return 0;
  const pagesOnly = blockerFor(site, now, delivery)?.kind === "files-elsewhere";
  return sendOutbox(site, now, { actorName, filesAddress: filesAddress(site, delivery), pagesOnly, signal });
}

/**
 * Each engine has its own lock, so that a slow or failing one never holds up another. Only what somebody is waiting
 * for queues behind a busy engine: any other request is stored, and `sendDue` comes back to it.
 */
async function submitInTurn(given: Site, engineId: number, options: Partial<SubmitOptions>): Promise<number> {
  const { actor, paths, signal } = options;
  const submit = (): Promise<number> | number => {
    const site = reloadSite(given);
    const engine = findEngine(site.id, engineId);
    return engine?.enabled ? submitTo(site, engine, deliveryState(site), options) : 0;
  };
  try {
    return await withLock(`engine-${engineId}`, submit, { signal, wait: Boolean(actor?.id || paths) });
  } catch (error) {
    if (isAppError(error, "locked")) return 0;
    throw error;
  }
}

function outcomeOf(site: Site, delivery: DeliveryState, sentTo: Map<number, number>, chosen: boolean): SubmitOutcome {
  const usable = usableEngines(site, delivery);
  const engines = usable.map((engine): EngineOutcome => {
    const blocker = blockerFor(site, engine, delivery);
    const problem =
      (chosen && blocker?.kind === "files-elsewhere" ? undefined : blocker) ?? engine.failure ?? undefined;
    const owed = countOutbox(engine.id, "queued");
    const refused = engine.failure?.refused ?? false;
    return { engineId: engine.id, name: engine.name, sent: sentTo.get(engine.id) ?? 0, owed, problem, refused };
  });
  const sent = engines.reduce((sum, engine) => sum + engine.sent, 0);
  const times = usable.flatMap(({ retryAt }) => (retryAt !== null && retryAt > Date.now() ? [retryAt] : []));
  const result = { sent, engines, retryAt: times.length > 0 ? Math.min(...times) : undefined };
  if (engines.length === 0) return NO_ENGINES;
  if (!chosen && !isVerified(site, delivery)) return { ...result, outcome: "not-live", problem: notLive(delivery) };
  const problem = engines.find((engine) => engine.problem)?.problem;
  if (problem) return { ...result, outcome: "trouble", problem };
  return { ...result, outcome: sent > 0 ? "sent" : "nothing-new" };
}

async function submitToAll(
  site: Site,
  pick: (engine: Engine, delivery: DeliveryState) => boolean,
  options: Partial<SubmitOptions>,
): Promise<SubmitOutcome> {
  const delivery = deliveryState(site);
  const engines = usableEngines(site, delivery).filter((engine) => pick(engine, delivery));
  const results = await Promise.allSettled(
    engines.map(async (engine) => [engine.id, await submitInTurn(site, engine.id, options)] as const),
  );
  const failed = results.find((result) => result.status === "rejected");
  if (failed) throw failed.reason;
  const sentTo = new Map(results.flatMap((result) => ("value" in result ? [result.value] : [])));
  return outcomeOf(site, delivery, sentTo, options.paths !== undefined);
}

/** Runs `work`, which records a Submit and verifies the files, while no sending can begin for this site. */
export function withSubmitLock<T>(site: Site, signal: AbortSignal | undefined, work: () => Promise<T>): Promise<T> {
  return withLock(`submit-${site.id}`, work, { signal });
}

/**
 * Sends each engine what it has not accepted yet. An engine's failure is an outcome, and never throws.
 * Call after `recordSubmitRequest` and a fresh verification of the live files.
 */
export async function submitSite(site: Site, options: SubmitOptions): Promise<SubmitOutcome> {
  const { actor, paths } = options;
  const outcome = await submitToAll(site, (engine) => !paths || takesPages(engine), options);
  const reached = outcome.engines.filter(({ sent }) => sent > 0).length;
  const summary = `Sent ${plural(outcome.sent, "URL")} to ${plural(reached, "engine")}.`;
  if (reached > 0) await recordActivity({ siteId: site.id, actor, kind: "submit", summary });
  return outcome;
}

/** Sends what is due: retries, and Submits that waited for the files or the key file to be live. */
export async function sendDue(given: Site, { signal }: { signal?: AbortSignal } = {}): Promise<SubmitOutcome> {
  const site = await withSubmitLock(given, signal, async () => reloadSite(given));
  return submitToAll(site, (engine, delivery) => isDue(site, engine, delivery), { signal });
}
