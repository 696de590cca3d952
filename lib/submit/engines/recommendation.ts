import { describeProblem } from "../../base/errors";
import { isOutOfReach } from "../../deliver/advice";
import { deliveryState } from "../../deliver/state";
import type { Site } from "../../sites/site";
import { listCredentials } from "../accounts/credentials";
import { ENGINES, type EngineKind, isService, needsAccount } from "./kinds";
import { engineOverview } from "./overview";

export interface EngineRecommendation {
  kind: EngineKind;
  /** One that is "possible" can be turned on, but would have to wait for the delivery. */
  advice: "on" | "recommended" | "possible" | "no-account" | "unavailable";
  reason: string;
}

/** Which of the well-known engines suit a site as it is delivered now. */
export async function recommendEngines(site: Site): Promise<EngineRecommendation[]> {
  const { onSiteHost } = deliveryState(site);
  const accounts = await listCredentials();
  const groups = (await engineOverview(site)).filter(({ kind }) => isService(kind));
  return groups.map(({ kind, engines, unavailable }) => {
    const { purpose, needsHubLink } = ENGINES[kind];
    if (engines.some(({ enabled }) => enabled)) return { kind, advice: "on", reason: purpose };
    if (engines.length > 0)
      return { kind, advice: "unavailable", reason: `${ENGINES[kind].label} was turned off for this site.` };
    if (unavailable) return { kind, advice: "unavailable", reason: describeProblem(unavailable) };
    if (needsAccount(kind) && !accounts.some((account) => account.kind === kind))
      return { kind, advice: "no-account", reason: "No account is connected yet." };
    if (needsHubLink ? isOutOfReach(site) : !onSiteHost)
      return { kind, advice: "possible", reason: "It works once the sitemaps are on the site's own host." };
    return { kind, advice: "recommended", reason: purpose };
  });
}
