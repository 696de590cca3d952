import { type Actor, recordActivity } from "../activity/record";
import { AppError, isAppError } from "../base/errors";
import type { Resolver } from "../http/addresses";
import { hostAndPort } from "../http/client";
import { withLock } from "../jobs/lock";
import { recordMove } from "../store/publish/moves";
import { deletePagesOutside, forgetHowPagesWereRead, saveSiteAddress } from "../store/site-move";
import { write } from "../store/transaction";
import { publicRoot } from "../urls/scope";
import { crawlLock } from "./delete";
import { type AddressQuestion, chooseScope, type LocatedSite, locateSite, type TypedAddress } from "./locate-site";
import { movedSettings } from "./moved-settings";
import { defaultName, findSiteId, getSite, type Site } from "./site";

export interface TypedMove extends TypedAddress {
  /** When the folder differs: whether the pages went with it, or only the part that is crawled changes. */
  pages?: "moved" | "stayed";
}

export type MoveQuestion = AddressQuestion | { ask: "pages"; from: string; to: string };

async function move(site: Site, { address, allowPrivate }: LocatedSite, pagesMoved: boolean): Promise<void> {
  const folder = address.url.slice(address.origin.length);
  const name = site.name === defaultName(site.url) ? defaultName(address.url) : site.name;
  const access = hostAndPort(site.url) === hostAndPort(address.url) ? site.access : null;
  const folders = pagesMoved ? { from: site.scope.folder, to: folder } : undefined;
  await forgetHowPagesWereRead(site.id);
  const record = { url: address.url, homePath: address.homePath, name, allowPrivate, access };
  await saveSiteAddress(
    site.id,
    () => ({ ...record, settings: movedSettings(getSite(site.id), address.origin, folders) }),
    folders,
  );
  const { scope } = getSite(site.id);
  await write(() => recordMove(site.id, publicRoot(scope)));
  if (folder !== site.scope.folder) await deletePagesOutside(site.id, scope);
}

/** Gives a site a new address. Rules, choices, settings and dates go with it; credentials and the private-address right do not. */
export async function moveSite(
  site: Site,
  typed: TypedMove,
  actor: Actor,
  resolver?: Resolver,
): Promise<MoveQuestion | Site> {
  const refuse = (message: string, remedy: string): AppError =>
    new AppError("cannot-move", { message, remedy, field: "address" });
  const scope = chooseScope(typed);
  if ("ask" in scope) return scope;
  const other = findSiteId(scope) ?? site.id;
  if (other !== site.id) throw refuse(`That is the URL of ${getSite(other).name}.`, "Delete that site first.");
  const to = scope.url.slice(scope.origin.length);
  const from = site.scope.folder;
  if (to !== from && !typed.pages) return { ask: "pages", from, to };
  const located = await locateSite(scope, typed, resolver);
  if ("ask" in located) return located;
  if (located.address.url === site.url) throw refuse("The site is at that URL already.", "Enter its new one.");
  try {
    const pagesMoved = to !== from && typed.pages === "moved";
    await withLock(crawlLock(site.id), () => move(site, located, pagesMoved), { wait: false });
  } catch (error) {
    throw isAppError(error, "locked") ? refuse("The site is being crawled.", "Stop the crawl, then move it.") : error;
  }
  const summary = `Moved the site from ${site.url} to ${located.address.url}.`;
  await recordActivity({ siteId: site.id, actor, kind: "site.moved", summary });
  return getSite(site.id);
}
