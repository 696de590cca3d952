import type { Problem } from "../base/errors";
import { deliveryState } from "../deliver/state";
import { getSite, type Site } from "../sites/site";
import type { EngineKind } from "./kinds";
import { usableEngines } from "./obstacles";
import { planEngine } from "./plan";

interface EngineState {
  id: number;
  kind: EngineKind;
  name: string;
  standIn: boolean;
  /** The next Submit has something for it that is not in its outbox yet. */
  hasNews: boolean;
  owed: number;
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

/** What stands refused now, for alerts. */
export function engineRefusals(siteId: number): { engineId: number; name: string; problem: Problem }[] {
  const site = getSite(siteId);
  return usableEngines(site, deliveryState(site)).flatMap(({ id, name, trouble }) =>
    trouble?.refused ? [{ engineId: id, name, problem: { message: trouble.message, remedy: trouble.remedy } }] : [],
  );
}

/** Where a site stands with its engines, without asking the network. Safe to send to a browser. */
export async function submitState(site: Site): Promise<SubmitState> {
  const delivery = deliveryState(site);
  const plans = await Promise.all(usableEngines(site, delivery).map((engine) => planEngine(site, engine, delivery, 1)));
  const engines = plans.map(({ id, kind, name, standIn, hasNews, owed, acceptedAt, retryAt, obstacle, trouble }) => ({
    ...{ id, kind, name, standIn, hasNews, owed, acceptedAt, retryAt },
    problem: obstacle ?? trouble ?? undefined,
    refused: trouble?.refused ?? false,
  }));
  const acceptedAt = Math.max(0, ...engines.map((engine) => engine.acceptedAt ?? 0)) || null;
  const state = (): SubmitState["state"] => {
    if (engines.length === 0) return "no-engines";
    if (delivery.status === "unpublished") return "not-published";
    if (plans.some(({ obstacle, trouble }) => obstacle || trouble?.refused)) return "trouble";
    if (plans.some(({ hasNews, asked }) => hasNews && !asked)) return "to-send";
    return plans.some(({ owed, asked }) => owed > 0 || asked) ? "waiting" : "sent";
  };
  return { state: state(), acceptedAt, engines };
}
