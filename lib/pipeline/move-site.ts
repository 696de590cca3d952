import type { Actor } from "../activity/record";
import { AppError } from "../base/errors";
import { forgetVerification } from "../deliver/delivery";
import { addressFiles } from "../deliver/served";
import { isCurating } from "../pages/jobs";
import { type MoveQuestion, moveSite, type TypedMove } from "../sites/move";
import type { Site } from "../sites/site";
import { queueReaddress } from "./file-addresses";
import { queueCrawl } from "./requests";

/** Moves a site, forgets what was seen live at the old address, and crawls the new one. */
export async function moveAndCrawl(site: Site, typed: TypedMove, actor: Actor): Promise<MoveQuestion | undefined> {
  // Queued changes name their URLs by the old paths.
  if (typed.pages === "moved" && isCurating(site.id)) {
    const message = "A change to many of the site's URLs is still under way.";
    throw new AppError("cannot-move", { message, remedy: "Move the site when it has ended.", field: "address" });
  }
  const moved = await moveSite(site, typed, actor);
  if ("ask" in moved) return moved;
  if (await addressFiles(site.id)) await queueReaddress(site.id);
  await forgetVerification(site.id);
  await queueCrawl(site.id, actor);
  return undefined;
}
