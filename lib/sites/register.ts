import { type Actor, recordActivity } from "../activity/record";
import type { Resolver } from "../http/addresses";
import { ensureSchedule, hasSchedule } from "../store/sites";
import { type AddressQuestion, chooseScope, locateSite, type TypedAddress } from "./locate-site";
import { ensureSite, findSiteId, getSite } from "./site";

export type Registration = AddressQuestion | { id: number; created: boolean };

/** Puts a site under the dashboard, with a schedule. A site that only `mapwright generate` knows has none. */
export async function adoptSite(siteId: number): Promise<void> {
  await ensureSchedule(siteId);
}

export function isAdopted(siteId: number): boolean {
  return hasSchedule(siteId);
}

/** Adds a site, or says what must be asked first. A site that is there already is left as it is. */
export async function registerSite(
  typed: TypedAddress & { name?: string },
  actor: Actor,
  resolver?: Resolver,
  signal?: AbortSignal,
): Promise<Registration> {
  const scope = chooseScope(typed);
  if ("ask" in scope) return scope;
  const known = findSiteId(scope);
  if (known !== undefined) return { id: known, created: false };
  const located = await locateSite(scope, typed, resolver, signal);
  if ("ask" in located) return located;
  const site = await ensureSite(located.address, { name: typed.name?.trim(), allowPrivate: located.allowPrivate });
  if (site.created) {
    await adoptSite(site.id);
    await recordActivity({ siteId: site.id, actor, kind: "site.added", summary: `Added ${getSite(site.id).name}.` });
  }
  return site;
}
