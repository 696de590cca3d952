import type { Actor } from "../activity/record";
import { serveFromMapwright } from "../deliver/served";
import type { TypedAddress } from "../sites/locate-site";
import { type Registration, registerSite } from "../sites/register";
import { editTags } from "../sites/tags";
import { giveDefaults } from "./defaults/apply";
import { queueCrawl } from "./requests";

/**
 * Registers a site, has Mapwright serve its files, gives it the Site Defaults, and starts its first crawl. A site that is
 * there already gets only the tags.
 */
export async function addSite(
  { tags = [], ...typed }: TypedAddress & { name?: string; tags?: string[] },
  actor: Actor,
  signal?: AbortSignal,
): Promise<Registration> {
  const registration = await registerSite(typed, actor, undefined, signal);
  if ("ask" in registration) return registration;
  if (registration.created) {
    await serveFromMapwright(registration.id);
    await giveDefaults(registration.id, actor);
    await queueCrawl(registration.id, actor);
  }
  await editTags([registration.id], "add", tags, actor);
  return registration;
}
