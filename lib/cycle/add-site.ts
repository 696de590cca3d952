import type { Actor } from "../activity/record";
import { forgetVerification } from "../deliver/delivery";
import { addressFiles, serveFromMapwright } from "../deliver/served";
import type { TypedAddress } from "../sites/locate-site";
import { type MoveQuestion, moveSite, type TypedMove } from "../sites/move";
import { type Registration, registerSite } from "../sites/register";
import type { Site } from "../sites/site";
import { requestCrawl } from "./requests";

/** Registers a site, has Mapwright serve its files, and starts its first crawl. */
export async function addSite(typed: TypedAddress & { name?: string }, actor: Actor): Promise<Registration> {
  const registration = await registerSite(typed, actor);
  if ("ask" in registration || !registration.created) return registration;
  await serveFromMapwright(registration.id);
  await requestCrawl(registration.id, actor);
  return registration;
}

/** Moves a site, forgets what was seen live at the old address, and crawls the new one. */
export async function moveAndCrawl(site: Site, typed: TypedMove, actor: Actor): Promise<MoveQuestion | undefined> {
  const moved = await moveSite(site, typed, actor);
  if ("ask" in moved) return moved;
  await addressFiles(site.id);
  await forgetVerification(site.id);
  await requestCrawl(site.id, actor);
  return undefined;
}
