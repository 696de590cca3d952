import * as z from "zod";
import { type Actor, recordActivity } from "../activity/record";
import { AppError } from "../base/errors";
import { plural } from "../base/words";
import { type Done, sentences } from "../pages/choices/outcome";
import { rejudge } from "../pages/jobs";
import { checkRule, isSameRule, placeFor } from "../pages/rules/check";
import { listRules, type RuleFields, storedRule, storeRules } from "../pages/rules/rule-store";
import { type Setup, travelling } from "../pages/setup-file";
import { layoutOf } from "../publish/files/layout";
import { assertDistinctNames } from "../publish/files/names";
import { checkCron } from "../settings/cron";
import { patchSettings, type SettingsPatch } from "../settings/site-settings";
import { type Site, updateSettings } from "../sites/site";
import { write } from "../store/transaction";

/** Undoing a change of speed takes an administrator too, so it is a kind of its own. */
export const SETUP_ACTIVITY = "site.setup";
export const SETUP_WITH_SPEED_ACTIVITY = "site.setup-with-speed";

export const setupUndo = z.object({ settings: z.custom<SettingsPatch>(), rules: z.array(storedRule).optional() });

export interface SetupChoices {
  settings: boolean;
  rules: "add" | "replace" | "keep";
  mayChangeSpeed: boolean;
}

/** The site's own rules stay; the new ones keep their order, and go above any that would overrule them all the time. */
function merged(own: RuleFields[], given: RuleFields[]): RuleFields[] {
  const added = given.filter((rule) => !own.some((other) => isSameRule(rule, other)));
  const at = Math.min(own.length, ...added.map((rule) => placeFor(own, rule)));
  return own.toSpliced(at, 0, ...added);
}

async function applyTo(
  site: Site,
  settings: SettingsPatch,
  rules: RuleFields[],
  how: SetupChoices,
  actor: Actor,
): Promise<number> {
  const undo: z.infer<typeof setupUndo> = { settings: travelling(site.settings, settings) };
  await updateSettings(site.id, settings);
  if (how.rules !== "keep") {
    await write(() => {
      undo.rules = listRules(site.id);
      storeRules(site.id, how.rules === "add" ? merged(undo.rules, rules) : rules);
    });
  }
  const kind = Object.keys(settings.speed ?? {}).length > 0 ? SETUP_WITH_SPEED_ACTIVITY : SETUP_ACTIVITY;
  const summary = `Applied ${partsOf(how)} from a file.`;
  const undoId = await recordActivity({ siteId: site.id, actor, kind, summary, undo });
  await rejudge(site.id);
  return undoId;
}

/** Settings that are each valid can still clash with one another. */
function checkTogether(site: Site): void {
  const { schedule, files } = site.settings;
  if (schedule.frequency === "cron") checkCron(schedule.cron);
  assertDistinctNames(layoutOf(site).shape);
  if (files.kinds.xml || files.kinds.text) return;
  const problem = { message: "The file turns off every sitemap.", remedy: "Keep the XML or the text sitemap on." };
  throw new AppError("no-sitemap", { ...problem, field: "file" });
}

function partsOf({ settings, rules }: SetupChoices): string {
  return [settings && "settings", rules !== "keep" && "rules"].filter(Boolean).join(" and ");
}

/** Gives sites the settings and rules of a file. All is checked for every site before any is changed. */
export async function applySetup(sites: Site[], setup: Setup, how: SetupChoices, actor: Actor): Promise<Done> {
  if (partsOf(how) === "")
    return { notice: "Neither settings nor rules were chosen, so nothing was changed.", tone: "info" };
  const { speed = {}, ...others } = how.settings ? setup.settings : {};
  const settings = how.mayChangeSpeed ? { ...others, speed } : others;
  const plans = sites.map((site) => {
    checkTogether({ ...site, settings: patchSettings(site.settings, settings) });
    return { site, rules: setup.rules.map((rule) => checkRule(site, rule)) };
  });
  const undoIds: number[] = [];
  for (const { site, rules } of plans) undoIds.push(await applyTo(site, settings, rules, how, actor));
  const notice = sentences(
    `Applied the ${partsOf(how)} to ${plural(sites.length, "site")}.`,
    !how.mayChangeSpeed &&
      Object.keys(speed).length > 0 &&
      "Crawl speed was left as it is: only administrators change it.",
    sites.length > 1 && "Each can be undone under Activity.",
  );
  return { notice, tone: "success", undoId: sites.length === 1 ? undoIds[0] : undefined };
}

export async function undoSetup(site: Site, { settings, rules }: z.infer<typeof setupUndo>): Promise<void> {
  await updateSettings(site.id, settings);
  if (rules) await write(() => storeRules(site.id, rules));
  await rejudge(site.id);
}
