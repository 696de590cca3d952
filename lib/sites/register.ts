import { type Actor, recordActivity } from "../activity/record";
import type { Resolver } from "../http/addresses";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { type AddressQuestion, chooseScope, locateSite, type TypedAddress } from "./locate-site";
import { ensureSite, findSiteId, getSite } from "./site";

export type Registration = AddressQuestion | { id: number; created: boolean };

/** Lets a site run by itself. Until somebody does this, a site that `mapwright generate` made stays still. */
export async function adoptSite(siteId: number): Promise<void> {
  await write(() => sql("INSERT OR IGNORE INTO Schedule (siteId, countedFrom) VALUES (?, ?)").run(siteId, Date.now()));
}

export function isAdopted(siteId: number): boolean {
  return sql("SELECT 1 FROM Schedule WHERE siteId = ?").get(siteId) !== undefined;
}

/** Adds a site, or says what must be asked first. A site that is there already, or its twin, is left as it is. */
export async function registerSite(
  typed: TypedAddress & { name?: string },
  actor: Actor,
  resolver?: Resolver,
): Promise<Registration> {
  const scope = chooseScope(typed);
  if ("ask" in scope) return scope;
  const known = findSiteId(scope);
  if (known !== undefined) return { id: known, created: false };
  const located = await locateSite(scope, typed, resolver);
  if ("ask" in located) return located;
  const site = await ensureSite(located.address, { name: typed.name?.trim(), allowPrivate: located.allowPrivate });
  if (site.created) {
    await adoptSite(site.id);
    await recordActivity({ siteId: site.id, actor, kind: "site.added", summary: `Added ${getSite(site.id).name}.` });
  }
  return site;
}
