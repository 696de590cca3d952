import type { Actor } from "../activity/record";
import { forgetVerification } from "../deliver/delivery";
import { addressFiles } from "../deliver/served";
import { type MoveQuestion, moveSite, type TypedMove } from "../sites/move";
import type { Site } from "../sites/site";
import { queueReaddress } from "./file-addresses";
import { queueCrawl } from "./requests";

/** Moves a site, forgets what was seen live at the old address, and crawls the new one. */
export async function moveAndCrawl(site: Site, typed: TypedMove, actor: Actor): Promise<MoveQuestion | undefined> {
  const moved = await moveSite(site, typed, actor);
  if ("ask" in moved) return moved;
  if (await addressFiles(site.id)) await queueReaddress(site.id);
  await forgetVerification(site.id);
  await queueCrawl(site.id, actor);
  return undefined;
}
