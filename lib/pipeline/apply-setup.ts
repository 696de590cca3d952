import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import type { Actor } from "../activity/record";
import type { UndoResult } from "../activity/undo-result";
import { AppError, isAppError } from "../base/errors";
import { plural } from "../base/words";
import { checkSelector } from "../extract/html/selectors";
import { type NewRule, type RuleFields, type StoredRule, storedRule } from "../listing/rule-fields";
import { type EditResult, IN_BACKGROUND, sentences } from "../pages/edit-result";
import { rejudge } from "../pages/jobs";
import { ruleListChanges } from "../pages/rules/log";
import { reverseRules, subjectsOf } from "../pages/rules/reverse";
import { assertExportable, type Setup } from "../pages/setup/file";
import { settingLabel, splitPortable } from "../pages/setup/portable";
import { compareRules, type RuleChanges, rulesAfter } from "../pages/setup/rule-changes";
import { describeChange, reversePatch, settingsAfter } from "../pages/setup/setting-changes";
import { previewChange } from "../pages/verdicts/preview";
import { layoutOf } from "../publish/files/layout";
import { assertUsableNames } from "../publish/files/names";
import { compareSettings, type SettingChange, settingSubject } from "../settings/changes";
import { checkCron } from "../settings/cron";
import type { SiteSettings } from "../settings/site-settings";
import { siteChanges } from "../sites/settings-log";
import { getSite, type Site } from "../sites/site";
import { insertActivity } from "../store/activity";
import { type ClickTotals, countClickedUrls } from "../store/coverage/clicks";
import { editedSince, recordEdits } from "../store/edits";
import { currentRules, replaceRules } from "../store/rules";
import { saveSiteSettings } from "../store/sites";
import { letOthersIn, write } from "../store/transaction";

/** Undoing a change of speed takes an administrator too, so it is a kind of its own. */
export const SETUP_ACTIVITY = "site.setup";
export const SETUP_WITH_SPEED_ACTIVITY = "site.setup-with-speed";

const undoState = z.object({ settings: z.custom<object>(), rules: z.array(storedRule).optional() });
/** What an import changed, as it was before and, in `applied`, after. */
export const setupUndo = undoState.extend({ applied: undoState });

const RULES_SHOWN = 100;

export interface SetupRequest {
  siteIds: number[];
  setup: Setup;
  settings: boolean;
  rules: "add" | "replace" | "keep";
  mayChangeSpeed: boolean;
}

/** How many rules, and the first of them. */
export interface RuleSample {
  count: number;
  first: RuleFields[];
}

export interface SitePreview extends Record<"added" | "removed" | "changed", RuleSample> {
  /** The URLs with clicks that its new rules would exclude. */
  clicked: ClickTotals;
  id: number;
  name: string;
  settings: ReturnType<typeof describeChange>[];
  reordered: boolean;
}

export interface SetupPreview {
  /** The sites that would change. */
  sites: SitePreview[];
  /** What the file holds that will not be applied, and why. */
  notes: string[];
  /** Names exactly these changes. `applySetup` makes no others. */
  approval: string;
}

/** A site as it is, and the settings and rules that it is to have. */
export interface Plan {
  site: Site;
  ownRules: StoredRule[];
  settings: SiteSettings;
  rules: NewRule[];
  settingChanges: SettingChange[];
  ruleChanges: RuleChanges;
  /** The file has another crawl speed, which this user may not set. */
  speedWithheld?: boolean;
}

/** Settings that are each valid can still clash with one another. */
function checkTogether(site: Site, settings: SiteSettings): void {
  const { schedule, files, dates } = settings;
  for (const selector of [dates.contentSelector, ...dates.ignoreSelectors]) if (selector) checkSelector(selector);
  if (schedule.frequency === "cron") checkCron(schedule.cron);
  assertUsableNames(layoutOf({ ...site, settings }));
  if (files.kinds.xml || files.kinds.text) return;
  const problem = { message: "The file turns off every sitemap.", remedy: "Keep the XML or the text sitemap on." };
  throw new AppError("no-sitemap", { ...problem, field: "file" });
}

function planFor(site: Site, { setup, mayChangeSpeed, ...parts }: SetupRequest): Plan {
  const asked = settingsAfter(site.settings, parts.settings ? splitPortable(setup.settings ?? {}).portable : {});
  const settings = mayChangeSpeed ? asked : { ...asked, speed: site.settings.speed };
  const settingChanges = compareSettings(site.settings, settings);
  if (settingChanges.length > 0) checkTogether(site, settings);
  const ownRules = currentRules(site.id);
  const rules = parts.rules === "keep" ? ownRules : rulesAfter(site, ownRules, setup.rules, parts.rules);
  assertExportable(ownRules, rules);
  const speedWithheld = !isDeepStrictEqual(asked.speed, settings.speed);
  return { site, ownRules, settings, rules, settingChanges, ruleChanges: compareRules(ownRules, rules), speedWithheld };
}

export function changesRules({ ruleChanges: { added, removed, changed, reordered } }: Plan): boolean {
  return reordered || added.length + removed.length + changed.length > 0;
}

async function clicksExcluded(plan: Plan): Promise<ClickTotals> {
  const { site, rules } = plan;
  if (!changesRules(plan) || countClickedUrls(site.id) === 0) return { urls: 0, clicks: 0 };
  return (await previewChange(site, { rules })).clicked;
}

async function sitePreview(plan: Plan): Promise<SitePreview> {
  const { site, settingChanges } = plan;
  const { added, removed, changed, reordered } = plan.ruleChanges;
  const clicked = await clicksExcluded(plan);
  const sample = (rules: RuleFields[]): RuleSample => ({ count: rules.length, first: rules.slice(0, RULES_SHOWN) });
  const rules = { added: sample(added), removed: sample(removed), changed: sample(changed), reordered };
  return { id: site.id, name: site.name, settings: settingChanges.map(describeChange), ...rules, clicked };
}

function notesOn({ setup, settings, rules }: SetupRequest, plans: Plan[]): string[] {
  const { siteOnly } = splitPortable((settings && setup.settings) || {});
  return [
    siteOnly.length > 0 && `These belong to one site, so they are not applied: ${siteOnly.join("; ")}.`,
    plans.some(({ speedWithheld }) => speedWithheld) && "Crawl speed stays as it is: only administrators change it.",
    rules !== "keep" && !setup.rules && "The file says nothing of rules, so they stay as they are.",
  ].filter((note) => note !== false);
}

async function planAll(request: SetupRequest): Promise<{ plans: Plan[]; preview: SetupPreview }> {
  const all: Plan[] = [];
  const hash = createHash("sha256");
  for (const id of new Set(request.siteIds)) {
    const started = performance.now();
    const plan = planFor(getSite(id), request);
    hash.update(JSON.stringify([id, plan.settingChanges, changesRules(plan) && [plan.ownRules, plan.rules]]));
    all.push(plan);
    await letOthersIn(started);
  }
  const plans = all.filter((plan) => plan.settingChanges.length > 0 || changesRules(plan));
  const preview = {
    sites: await Promise.all(plans.map(sitePreview)),
    notes: notesOn(request, all),
    approval: hash.digest("hex"),
  };
  return { plans, preview };
}

/** What a file would change on each site. It throws if the file does not suit one of them. */
export async function previewSetup(request: SetupRequest): Promise<SetupPreview> {
  return (await planAll(request)).preview;
}

/** Whether nobody has edited the site since the plan was made. */
export function isCurrent({ site, ownRules }: Plan): boolean {
  return isDeepStrictEqual([getSite(site.id).settings, currentRules(site.id)], [site.settings, ownRules]);
}

/** Inside `write`, for a plan that is current. `source` ends "Applied rules from". Returns the id that Undo takes. */
export function storePlan(plan: Plan, actor: Actor, source: string): number {
  const { site, ownRules, settingChanges } = plan;
  saveSiteSettings(site.id, plan.settings);
  const rules = changesRules(plan) ? replaceRules(site.id, plan.rules) : undefined;
  const undo: z.infer<typeof setupUndo> = {
    settings: reversePatch(settingChanges),
    rules: rules && ownRules,
    applied: { settings: reversePatch(compareSettings(plan.settings, site.settings)), rules },
  };
  const kind = settingChanges.some(({ path }) => path[0] === "speed") ? SETUP_WITH_SPEED_ACTIVITY : SETUP_ACTIVITY;
  const parts = [settingChanges.length > 0 && "settings", rules && "rules"].filter(Boolean).join(" and ");
  const changes = [...siteChanges(site, getSite(site.id)), ...ruleListChanges(ownRules, rules ?? ownRules)];
  const id = insertActivity({
    siteId: site.id,
    actor,
    kind,
    summary: `Applied ${parts} from ${source}.`,
    changes,
    undo,
  });
  recordEdits(site.id, id, settingChanges.map(settingSubject));
  if (rules) recordEdits(site.id, id, subjectsOf({ before: ownRules, after: rules }));
  return id;
}

/** Makes the changes that the preview with this `approval` showed. If they would now be others, it previews those. */
export async function applySetup(
  request: SetupRequest,
  approval: string,
  actor: Actor,
): Promise<EditResult & { preview?: SetupPreview }> {
  const { plans, preview } = await planAll(request);
  if (preview.approval !== approval) {
    const notice = "The file or a site has changed since the preview, so nothing was applied. Check the new preview.";
    return { notice, tone: "warning", preview };
  }
  const undoIds: number[] = [];
  const skipped: string[] = [];
  let queued = false;
  for (const plan of plans) {
    const started = performance.now();
    const undoId = await write(() => (isCurrent(plan) ? storePlan(plan, actor, "a file") : undefined));
    if (undoId === undefined) skipped.push(plan.site.name);
    else undoIds.push(undoId);
    await letOthersIn(started);
    if (undoId !== undefined && (await rejudge(plan.site.id)) === "queued") queued = true;
  }
  const notice = sentences(
    `Applied the changes to ${plural(undoIds.length, "site")}.`,
    undoIds.length > 1 && "Each can be undone under Activity.",
    queued && IN_BACKGROUND,
    skipped.length > 0 && `Edited meanwhile, and so left alone: ${skipped.join(", ")}. Preview the file again.`,
  );
  return {
    notice,
    tone: skipped.length > 0 ? "warning" : "success",
    undoId: plans.length === 1 ? undoIds[0] : undefined,
  };
}

type SetupUndo = z.infer<typeof setupUndo>;

/** Inside `write`. It changes nothing if the old settings would clash with newer ones. */
function reverseSettings(site: Site, { settings, applied }: SetupUndo, later: Set<string>): UndoResult {
  const asApplied = settingsAfter(site.settings, applied.settings);
  const made = compareSettings(settingsAfter(asApplied, settings), asApplied);
  const differing = compareSettings(site.settings, asApplied).map(settingSubject);
  const isEdited = (subject: string): boolean => later.has(subject) || differing.includes(subject);
  let untouched = made.filter((change) => !isEdited(settingSubject(change)));
  try {
    const restored = settingsAfter(site.settings, reversePatch(untouched));
    checkTogether(site, restored);
    saveSiteSettings(site.id, restored);
  } catch (error) {
    if (!isAppError(error)) throw error;
    untouched = [];
  }
  const leftAlone = made.filter((change) => !untouched.includes(change)).map(({ path }) => `“${settingLabel(path)}”`);
  return { restored: untouched.length > 0, leftAlone };
}

/** Takes back what an import changed, apart from what has been edited since. */
export async function undoSetup({ id }: Site, undo: SetupUndo, activityId: number): Promise<UndoResult> {
  const result = await write(() => {
    const later = editedSince(id, activityId);
    const ofSettings = reverseSettings(getSite(id), undo, later);
    const change = { before: undo.rules ?? [], after: undo.applied.rules ?? [] };
    const { rules, restored, leftAlone } = reverseRules(currentRules(id), change, later);
    replaceRules(id, rules);
    return { restored: restored || ofSettings.restored, leftAlone: [...ofSettings.leftAlone, ...leftAlone] };
  });
  await rejudge(id);
  return result;
}
