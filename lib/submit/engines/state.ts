import type { Problem } from "../../base/errors";
import { type DeliveryState, deliveryState } from "../../deliver/state";
import type { Site } from "../../sites/site";
import { planEngine } from "../plan";
import { blockerFor, usableEngines } from "./blockers";
import type { EngineKind } from "./kinds";
import type { Engine } from "./lookup";

interface EngineState {
  id: number;
  kind: EngineKind;
  name: string;
  standIn: boolean;
  /** The next Submit has something for it that is not in its outbox yet. */
  hasChanges: boolean;
  queued: number;
  acceptedAt: number | null;
  retryAt: number | null;
  problem?: Problem;
  refused: boolean;
}

export interface SubmitState {
  state: "no-engines" | "not-published" | "to-send" | "waiting" | "trouble" | "sent";
  acceptedAt: number | null;
  engines: EngineState[];
}

/** A blocker before the first acceptance is part of setting up. One that comes later stops what used to work. */
function newBlocker(site: Site, engine: Engine, delivery: DeliveryState): Problem | undefined {
  const blocker = engine.acceptedAt === null ? undefined : blockerFor(site, engine, delivery);
  const mayPass = blocker?.kind === "key-file" && ["unchecked", "not-yet"].includes(delivery.keyFile.state);
  return mayPass ? undefined : blocker;
}

/** The engines that get nothing until somebody acts, for alerts. */
export function stuckEngines(site: Site): { engineId: number; name: string; problem: Problem }[] {
  const delivery = deliveryState(site);
  return usableEngines(site, delivery).flatMap((engine) => {
    const problem = newBlocker(site, engine, delivery) ?? (engine.failure?.refused ? engine.failure : undefined);
    return problem ? [{ engineId: engine.id, name: engine.name, problem }] : [];
  });
}

/** The state of a site's engines, without asking the network. Safe to send to a browser. */
export async function submitState(site: Site): Promise<SubmitState> {
  const delivery = deliveryState(site);
  const plans = await Promise.all(usableEngines(site, delivery).map((engine) => planEngine(site, engine, delivery, 1)));
  const engines = plans.map(
    ({ id, kind, name, standIn, hasChanges, queued, acceptedAt, retryAt, blocker, failure }) => ({
      ...{ id, kind, name, standIn, hasChanges, queued, acceptedAt, retryAt },
      problem: blocker ?? failure ?? undefined,
      refused: failure?.refused ?? false,
    }),
  );
  const acceptedAt = Math.max(0, ...engines.map((engine) => engine.acceptedAt ?? 0)) || null;
  const state = (): SubmitState["state"] => {
    if (engines.length === 0) return "no-engines";
    if (delivery.status === "unpublished") return "not-published";
    if (plans.some(({ blocker, failure }) => blocker || failure?.refused)) return "trouble";
    if (plans.some(({ hasChanges, asked }) => hasChanges && !asked)) return "to-send";
    return plans.some(({ queued, asked }) => queued > 0 || asked) ? "waiting" : "sent";
  };
  return { state: state(), acceptedAt, engines };
}
