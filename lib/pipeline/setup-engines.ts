import type { Actor } from "../activity/record";
import { deliveryState } from "../deliver/state";
import { getSite, type Site } from "../sites/site";
import { listCredentials } from "../submit/accounts/credentials";
import { type EngineKind, NO_SETUP_KINDS } from "../submit/engines/kinds";
import { enabledEngines } from "../submit/engines/lookup";
import { describeStayingOff, planEngines, turnOnEngines } from "./defaults/engines";
import { requestSubmit } from "./requests";

/**
 * Turns these engines on, each with the first account that lists the site, and submits if the sitemaps are live. Returns
 * a sentence for each that stays off.
 */
export async function startEngines(site: Site, kinds: EngineKind[], actor: Actor): Promise<string[]> {
  const plan = await planEngines(site, {
    engines: NO_SETUP_KINDS.filter((kind) => kinds.includes(kind)),
    accountIds: (await listCredentials()).flatMap(({ id, kind }) => (kinds.includes(kind) ? id : [])),
  });
  await turnOnEngines(site, plan, actor);
  if (enabledEngines(site.id).length > 0 && deliveryState(getSite(site.id)).status === "live")
    await requestSubmit(site.id, actor);
  return describeStayingOff(plan);
}
