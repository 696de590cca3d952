import { createHash } from "node:crypto";
import { recipientsOf } from "../../alerts/mail";
import type { RuleFields } from "../../listing/rule-fields";
import { type Preview, previewChange } from "../../pages/verdicts/preview";
import { clicksWarning, describePreview, isDrastic } from "../../pages/verdicts/preview-words";
import { describeSchedule } from "../../settings/cron";
import { isAdopted } from "../../sites/register";
import { findSites } from "../../sites/site";
import { verdictCounts } from "../../store/pages/counts";
import { isSiteGone } from "../../store/site-deletion";
import { letOthersIn } from "../../store/transaction";
import { shortLabel } from "../../submit/engines/kinds";
import { displayPattern } from "../../urls/patterns";
import { changesRules, type Plan } from "../apply-setup";
import { readDefaults } from "./defaults";
import { describeStayingOff, type EnginePlan, planEngines, sharedAccountLists } from "./engines";
import { type DefaultPart, planDefaults } from "./plan";

export interface DefaultsRequest {
  siteIds: number[];
  parts: readonly DefaultPart[];
}

export interface SiteChanges {
  id: number;
  name: string;
  /** Each under its label. None if the site already has all that it can get. */
  changes: { label: string; text: string }[];
  /** What its new rules would do to its sitemap. */
  sitemap?: Pick<Preview, "leaves" | "enters"> & { text: string; risky: boolean };
  /** What it will not get, and why. */
  notes: string[];
}

export interface DefaultsPreview {
  sites: SiteChanges[];
  /** Names exactly these changes, and each URL that they affect. */
  approval: string;
}

export interface SitePlan {
  plan: Plan;
  engines: EnginePlan;
}

const NO_ENGINES = { engines: [], accountIds: [] };
const RULE_LABELS = { include: "Include", skip: "Exclude, and don’t fetch", exclude: "Exclude" };
const PUBLISHING = { automatic: "automatic", editor: "after approval" };

function describeChanges({ plan: { site, settings, ruleChanges }, engines }: SitePlan): SiteChanges["changes"] {
  const [before, after] = [site.settings.schedule, settings.schedule];
  const fromTo = (from: string, to: string): string => (from === to ? "" : `${to}, instead of ${from}`);
  const patterns = (action: string, rules: RuleFields[]): string =>
    rules.flatMap((rule) => (rule.action === action ? displayPattern(rule.pattern) : [])).join(", ");
  const texts = {
    ...Object.fromEntries(
      Object.entries(RULE_LABELS).map(([action, label]) => [label, patterns(action, ruleChanges.added)]),
    ),
    Schedule: fromTo(describeSchedule(before), describeSchedule(after)),
    Publishing: fromTo(PUBLISHING[before.publishing], PUBLISHING[after.publishing]),
    "Turn on": engines.turnOn
      .map(({ kind, property }) => shortLabel(kind) + (property ? ` (${property})` : ""))
      .join(", "),
    "Also alert": after.recipients.filter((address) => !recipientsOf(site).includes(address)).join(", "),
  };
  return Object.entries(texts).flatMap(([label, text]) => (text ? { label, text } : []));
}

function describeEffect(siteId: number, effect: Preview): SiteChanges["sitemap"] {
  const clicks = clicksWarning(effect.clicked);
  const isCrawled = Object.keys(verdictCounts(siteId)).some((verdict) => verdict !== "unchecked");
  const text = isCrawled
    ? [describePreview(effect), clicks].filter(Boolean).join(" ")
    : "Not known: it has not been crawled yet.";
  return { leaves: effect.leaves, enters: effect.enters, text, risky: isDrastic(effect) || clicks !== undefined };
}

/** What the defaults would change on each site. The sample takes none, so that it never reaches a real engine or person. */
export async function planAllDefaults({
  siteIds,
  parts,
}: DefaultsRequest): Promise<{ plans: SitePlan[]; preview: DefaultsPreview }> {
  const defaults = await readDefaults();
  const lists = sharedAccountLists();
  const hash = createHash("sha256");
  const plans: SitePlan[] = [];
  const sites: SiteChanges[] = [];
  for (const site of findSites([...new Set(siteIds)]).filter(({ id }) => !isSiteGone(id))) {
    const started = performance.now();
    const { id, name } = site;
    if (site.sample) {
      sites.push({ id, name, changes: [], notes: ["The sample site takes no defaults."] });
      continue;
    }
    const plan = planDefaults(site, defaults, parts);
    const engines = await planEngines(site, parts.includes("engines") ? defaults : NO_ENGINES, lists);
    const effect = changesRules(plan) ? await previewChange(site, { rules: plan.rules }) : undefined;
    const changes = describeChanges({ plan, engines });
    const notes = describeStayingOff(engines);
    if (parts.includes("schedule") && !isAdopted(id)) notes.push("It runs on no schedule until it is published here.");
    sites.push({ id, name, changes, sitemap: effect && describeEffect(id, effect), notes });
    if (changes.length > 0) {
      plans.push({ plan, engines });
      hash.update(JSON.stringify([id, plan.settingChanges, effect && [plan.rules, effect.approval], engines.turnOn]));
    }
    await letOthersIn(started);
  }
  return { plans, preview: { sites, approval: hash.digest("hex") } };
}
