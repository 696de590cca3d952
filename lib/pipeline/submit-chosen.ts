import type { Actor } from "../activity/record";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { deliveryState } from "../deliver/state";
import { listSelectedPaths, type Selection } from "../pages/choices/selection";
import { sentences } from "../pages/edit-result";
import type { Site } from "../sites/site";
import { usableEngines } from "../submit/engines/blockers";
import { takesPages } from "../submit/outbox/changes";
import { choosablePages } from "../submit/outbox/queue";
import { requestSubmit } from "./requests";

/** Has the chosen URLs sent to the engines that take single pages, and says how many of them will go. */
export async function submitChosen(site: Site, chosen: Selection, actor: Actor): Promise<string> {
  if (!usableEngines(site, deliveryState(site)).some(takesPages)) throw new AppError("no-engine-for-pages");
  const asked = await listSelectedPaths(site.id, chosen, "To send more, open Submit to Engines.");
  const paths = choosablePages(site, asked).map(({ path }) => path);
  if (paths.length === 0) throw new AppError("nothing-to-submit");
  await requestSubmit(site.id, actor, { paths });
  const leftOut = asked.length - paths.length;
  return sentences(
    `Submitting ${plural(paths.length, "URL")}.`,
    leftOut > 0 && `${plural(leftOut, "other is", "others are")} excluded or not published, and will not be sent.`,
    "Each submission will appear in the log.",
  );
}
