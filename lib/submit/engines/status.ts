import type { Problem } from "../../base/errors";
import type { Subject } from "../../base/subjects";
import { deliveryState } from "../../deliver/state";
import type { Site } from "../../sites/site";
import {
  endProblem,
  forgetStatus,
  recordProblem,
  recordSuccess,
  type StatusKey,
  type StatusProblem,
  statusOf,
} from "../../store/statuses";
import { write } from "../../store/transaction";
import type { Answer } from "../adapters/answers";
import { blockerFor } from "./blockers";
import { type Engine, enabledEngines } from "./lookup";

type EngineName = Pick<Engine, "id" | "siteId" | "name">;

function keyOf({ siteId, id }: EngineName, subject: Subject = "engine"): StatusKey {
  return { siteId, subject, item: id };
}

function named({ name }: EngineName, { message, remedy }: Problem): Problem {
  return { message: `${name}: ${message}`, remedy };
}

/** The engine's problem, for screens that name the engine beside it. It lasts until the engine accepts something. */
export function engineProblem(engine: EngineName): (Problem & { refused: boolean }) | null {
  const { problem } = statusOf(keyOf(engine));
  if (!problem) return null;
  const message = problem.message.replace(`${engine.name}: `, "");
  return { message, remedy: problem.remedy, refused: problem.level === "error" };
}

/** Call inside `write`. A failure that will be tried again alerts nobody. */
export function recordEngineFailure(engine: EngineName, failure: Problem & { refused: boolean }): void {
  const weight: Pick<StatusProblem, "cause" | "level" | "quiet"> = failure.refused
    ? { cause: "refused", level: "error" }
    : { cause: "failing", level: "warning", quiet: true };
  recordProblem(keyOf(engine), { ...named(engine, failure), ...weight });
}

/** Call inside `write`. An engine that has yet to check the key has not taken back a refusal. */
export function recordEngineAcceptance(engine: EngineName, { result, meaning }: Answer): void {
  const key = keyOf(engine);
  const { problem } = statusOf(key);
  if (result !== "pending" || problem?.level !== "error") recordSuccess(key);
  else {
    const remedy = "It refused an earlier submission. Test the connection later, to see whether it takes the key.";
    recordProblem(key, { ...problem, ...named(engine, { message: meaning, remedy }), quiet: true });
  }
}

/** Call inside `write`. */
export function forgetEngineStatus(engine: EngineName): void {
  for (const subject of ["engine", "engine-setup", "inspection", "clicks"] as const)
    forgetStatus(keyOf(engine, subject));
}

/** Records what keeps an engine from being sent anything. Before its first acceptance, that is part of setting up. */
export async function checkEngineSetups(site: Site): Promise<void> {
  const engines = enabledEngines(site.id);
  if (engines.length === 0) return;
  const delivery = deliveryState(site);
  for (const engine of engines) {
    const key = keyOf(engine, "engine-setup");
    const known = statusOf(key).problem;
    const blocker = blockerFor(site, engine, delivery);
    if (!blocker) {
      if (known) await write(() => endProblem(key));
    } else if (blocker.kind === "unavailable") {
      if (known || engineProblem(engine)) await write(() => forgetEngineStatus(engine));
    } else {
      const mayPass = blocker.kind === "key-file" && ["unchecked", "not-yet"].includes(delivery.keyFile.state);
      const problem = { ...named(engine, blocker), cause: "set-up", level: "error" } as const;
      const isNews = known?.message !== problem.message || known.remedy !== problem.remedy;
      if (engine.acceptedAt !== null && !mayPass && isNews) await write(() => recordProblem(key, problem));
    }
  }
}
