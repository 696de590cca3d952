import type { Actor } from "../activity/record";
import { serveFromMapwright } from "../deliver/served";
import type { TypedAddress } from "../sites/locate-site";
import { type Registration, registerSite } from "../sites/register";
import { queueCrawl } from "./requests";

/** Registers a site, has Mapwright serve its files, and starts its first crawl. */
export async function addSite(typed: TypedAddress & { name?: string }, actor: Actor): Promise<Registration> {
  const registration = await registerSite(typed, actor);
  if ("ask" in registration || !registration.created) return registration;
  await serveFromMapwright(registration.id);
  await queueCrawl(registration.id, actor);
  return registration;
}
