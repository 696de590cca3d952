import type { Problem } from "../../base/errors";
import { deliveryState } from "../../deliver/state";
import type { Site } from "../../sites/site";
import { listCredentials } from "../accounts/credentials";
import { knownBlocker } from "../plan";
import { type Blocker, unavailability } from "./blockers";
import { serviceEndpoint } from "./endpoints";
import { ENGINE_KINDS, type EngineKind, isService } from "./kinds";
import { type Engine, listEngines } from "./lookup";
import { engineProblem } from "./status";

/** An engine without its secrets. */
export interface EngineView
  extends Pick<Engine, "id" | "kind" | "name" | "enabled" | "standIn" | "address" | "property" | "acceptedAt"> {
  failure: Engine["failure"];
  account?: string;
  blocker?: Blocker;
}

/** One kind of engine, with those of it that a site has. */
export interface EngineGroup {
  kind: EngineKind;
  engines: EngineView[];
  /** Why the site cannot use it at the installation's address. */
  unavailable?: Problem;
}

export async function engineOverview(site: Site): Promise<EngineGroup[]> {
  const delivery = deliveryState(site);
  const accounts = new Map((await listCredentials()).map(({ id, name }) => [id, name]));
  const views = (await listEngines(site.id)).map((engine): EngineView => {
    const { id, kind, name, enabled, standIn, address, property, acceptedAt } = engine;
    const failure = engineProblem(engine) ?? engine.failure;
    const account = accounts.get(engine.credentialId ?? 0);
    const blocker = knownBlocker(site, engine, delivery);
    return { id, kind, name, enabled, standIn, address, property, acceptedAt, failure, account, blocker };
  });
  return ENGINE_KINDS.map((kind) => ({
    kind,
    engines: views.filter((view) => view.kind === kind),
    unavailable: isService(kind) ? unavailability(site, { kind, ...serviceEndpoint(kind) }, delivery) : undefined,
  }));
}
