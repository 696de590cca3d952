import type { Problem } from "../../base/errors";
import { deliveryState } from "../../deliver/state";
import type { Site } from "../../sites/site";
import { planEngine } from "../plan";
import { usableEngines } from "./blockers";
import type { EngineKind } from "./kinds";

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
