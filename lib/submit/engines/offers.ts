import type { Problem } from "../../base/errors";
import { deliveryState } from "../../deliver/state";
import type { Site } from "../../sites/site";
import { listCredentials } from "../accounts/credentials";
import { knownObstacle } from "../plan";
import { serviceEndpoint } from "./addresses";
import { type Engine, listEngines } from "./engine";
import { ENGINE_KINDS, type EngineKind } from "./kinds";
import { type Obstacle, unavailability } from "./obstacles";

/** An engine without its secrets. */
export interface EngineView
  extends Pick<
    Engine,
    "id" | "kind" | "name" | "enabled" | "standIn" | "address" | "property" | "acceptedAt" | "trouble"
  > {
  account?: string;
  obstacle?: Obstacle;
}

/** One kind of engine, with those of it that a site has. */
export interface EngineOffer {
  kind: EngineKind;
  engines: EngineView[];
  /** Why the site cannot use it at the installation's address. */
  unavailable?: Problem;
}

export function engineOffers(site: Site): EngineOffer[] {
  const delivery = deliveryState(site);
  const accounts = new Map(listCredentials().map(({ id, name }) => [id, name]));
  const views = listEngines(site.id).map((engine): EngineView => {
    const { id, kind, name, enabled, standIn, address, property, acceptedAt, trouble } = engine;
    const account = accounts.get(engine.credentialId ?? 0);
    const obstacle = knownObstacle(site, engine, delivery);
    return { id, kind, name, enabled, standIn, address, property, acceptedAt, trouble, account, obstacle };
  });
  return ENGINE_KINDS.map((kind) => ({
    kind,
    engines: views.filter((view) => view.kind === kind),
    unavailable: kind === "ping" ? undefined : unavailability(site, { kind, ...serviceEndpoint(kind) }, delivery),
  }));
}
