import type { Actor } from "../../activity/record";
import { plural } from "../../base/words";
import { withLock } from "../../jobs/lock";
import { enqueue } from "../../jobs/queue";
import { type EditResult, IN_BACKGROUND, sentences } from "../../pages/edit-result";
import { rejudge } from "../../pages/jobs";
import { getSite } from "../../sites/site";
import { letOthersIn, write } from "../../store/transaction";
import { changesRules, isCurrent, type Plan, storePlan } from "../apply-setup";
import { readDefaults } from "./defaults";
import { giveEngines, linkAccountsJob, planEngines, turnOnEngines } from "./engines";
import { DEFAULT_PARTS, planDefaults } from "./plan";
import { type DefaultsPreview, type DefaultsRequest, planAllDefaults } from "./preview";

/** Inside `write`. Returns the id that Undo takes, if there is anything to store. */
function store(plan: Plan, actor: Actor): number | undefined {
  return plan.settingChanges.length > 0 || changesRules(plan) ? storePlan(plan, actor, "Site Defaults") : undefined;
}

/** For a site that has just been added, before its first crawl. */
export async function giveDefaults(siteId: number, actor: Actor): Promise<void> {
  const defaults = await readDefaults();
  const { engines, accountIds } = defaults;
  await write(() => store(planDefaults(getSite(siteId), defaults, DEFAULT_PARTS), actor));
  const site = getSite(siteId);
  await giveEngines(site, await planEngines(site, { engines, accountIds: [] }), actor);
  if (accountIds.length > 0) await enqueue(linkAccountsJob, { siteId, payload: { accountIds, actor } });
}

export async function previewDefaults(request: DefaultsRequest): Promise<DefaultsPreview> {
  return (await planAllDefaults(request)).preview;
}

type Applied = EditResult & { preview?: DefaultsPreview };

async function applyApproved(request: DefaultsRequest, approval: string, actor: Actor): Promise<Applied> {
  const { plans, preview } = await planAllDefaults(request);
  const approved = preview.approval === approval;
  // One transaction, so that an edit to any site since the preview leaves every site as it is.
  const undoIds = await write(() =>
    approved && plans.every(({ plan }) => isCurrent(plan)) ? plans.map(({ plan }) => store(plan, actor)) : undefined,
  );
  if (!undoIds) {
    const notice =
      "The defaults or a site have changed since the preview, so nothing was applied. Check the new preview.";
    return { notice, tone: "warning", preview: approved ? await previewDefaults(request) : preview };
  }
  let queued = false;
  for (const { plan, engines } of plans) {
    const started = performance.now();
    await turnOnEngines(plan.site, engines, actor);
    if (changesRules(plan) && (await rejudge(plan.site.id)) === "queued") queued = true;
    await letOthersIn(started);
  }
  const turnedOn = plans.some(({ engines }) => engines.turnOn.length > 0);
  const undoId = plans.length === 1 && !turnedOn ? undoIds[0] : undefined;
  const notice = sentences(
    `Applied the defaults to ${plural(plans.length, "site")}.`,
    !undoId && undoIds.some(Boolean) && "Each site’s rules and settings can be undone under Activity.",
    queued && IN_BACKGROUND,
  );
  return { notice, tone: "success", undoId };
}

/** Makes the changes that the preview with this `approval` showed. If they would now be others, it previews those. */
export function applyDefaults(request: DefaultsRequest, approval: string, actor: Actor): Promise<Applied> {
  return withLock("apply-defaults", () => applyApproved(request, approval, actor));
}
