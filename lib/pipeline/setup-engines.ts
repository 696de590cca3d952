import type { Actor } from "../activity/record";
import { describeProblem, isAppError } from "../base/errors";
import { deliveryState } from "../deliver/state";
import { getSite, type Site } from "../sites/site";
import { propertiesFor } from "../submit/accounts/account-sites";
import { listCredentials } from "../submit/accounts/credentials";
import { type AccountKind, ENGINES, type EngineKind, needsAccount } from "../submit/engines/kinds";
import { enabledEngines } from "../submit/engines/lookup";
import { linkCredential, setUpEngine } from "../submit/engines/set-up";
import { queueEngineFiles, requestSubmit } from "./requests";

/** Tries each account of that kind, until one lists the site. */
async function linkAnyAccount(site: Site, kind: AccountKind, actor: Actor): Promise<void> {
  const accounts = (await listCredentials()).filter((account) => account.kind === kind);
  for (const { id } of accounts) {
    try {
      const [closest] = await propertiesFor(site, id);
      await linkCredential(site, id, closest?.id ?? "", actor);
      return;
    } catch (error) {
      if (id === accounts.at(-1)?.id) throw error;
    }
  }
}

/** Turns these engines on, and submits if the sitemaps are live. Returns a sentence for each that stays off. */
export async function startEngines(site: Site, kinds: EngineKind[], actor: Actor): Promise<string[]> {
  const failures: string[] = [];
  for (const kind of kinds) {
    try {
      await (needsAccount(kind) ? linkAnyAccount(site, kind, actor) : setUpEngine(site, { kind }, actor));
    } catch (error) {
      if (!isAppError(error)) throw error;
      failures.push(`${ENGINES[kind].label} stays off. ${describeProblem(error.problem)}`);
    }
  }
  if (enabledEngines(site.id).length === 0) return failures;
  const isLive = deliveryState(getSite(site.id)).status === "live";
  await (isLive ? requestSubmit(site.id, actor) : queueEngineFiles(site.id));
  return failures;
}
