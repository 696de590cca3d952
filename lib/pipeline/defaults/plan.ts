import { recipientsOf } from "../../alerts/mail";
import { hasConditions } from "../../listing/conditions";
import { type NewRule, type RuleFields, ruleInput } from "../../listing/rule-fields";
import { checkPattern, ruleKey } from "../../pages/rules/check";
import { compareRules } from "../../pages/setup/rule-changes";
import { compareSettings } from "../../settings/changes";
import type { ScheduleSettings } from "../../settings/schedule-settings";
import { patchSettings } from "../../settings/site-settings";
import type { Site } from "../../sites/site";
import { currentRules } from "../../store/rules";
import type { Plan } from "../apply-setup";
import { DEFAULT_ACTIONS, type SiteDefaults } from "./defaults";

export const DEFAULT_PARTS = ["rules", "schedule", "engines", "recipients"] as const;
export type DefaultPart = (typeof DEFAULT_PARTS)[number];

function defaultRules(defaults: SiteDefaults): RuleFields[] {
  return DEFAULT_ACTIONS.flatMap((action) =>
    defaults[action].map((pattern) => ({
      ...ruleInput.parse({ pattern: "*", action }),
      pattern: checkPattern(undefined, pattern),
    })),
  );
}

/**
 * The first rule to match decides, so defaults go last and the site's own rules win. They keep their order among
 * themselves: a new exception goes above an exclusion that the site got before.
 */
function withDefaultRules(own: NewRule[], defaults: RuleFields[]): NewRule[] {
  const rules = [...own];
  const decided = new Set(
    own.flatMap(({ pattern, action, conditions }) => (action === "hint" || hasConditions(conditions) ? [] : pattern)),
  );
  for (const [place, rule] of defaults.entries()) {
    if (decided.has(rule.pattern)) continue;
    const later = new Set(
      defaults.slice(place).flatMap((other) => (other.action === rule.action ? [] : ruleKey(other))),
    );
    const above = rules.findIndex((other) => later.has(ruleKey(other)));
    rules.splice(above < 0 ? rules.length : above, 0, rule);
  }
  return rules;
}

function scheduleFrom({ frequency, weekday, publishing }: SiteDefaults): Partial<ScheduleSettings> {
  return { frequency, publishing, ...(frequency === "weekly" && { weekday }) };
}

/** A site with no recipients of its own alerts the installation's, who must not drop out when it gets some. */
function recipientsFrom(site: Site, { recipients }: SiteDefaults): Partial<ScheduleSettings> {
  const now = recipientsOf(site);
  const added = recipients.filter((address) => !now.includes(address));
  return added.length > 0 ? { recipients: [...now, ...added] } : {};
}

/** The settings and rules that these parts of the defaults would give a site. Nothing of its own is taken away. */
export function planDefaults(site: Site, defaults: SiteDefaults, parts: readonly DefaultPart[]): Plan {
  const schedule = {
    ...(parts.includes("schedule") && scheduleFrom(defaults)),
    ...(parts.includes("recipients") && recipientsFrom(site, defaults)),
  };
  const settings = patchSettings(site.settings, { schedule });
  const ownRules = currentRules(site.id);
  const rules = parts.includes("rules") ? withDefaultRules(ownRules, defaultRules(defaults)) : ownRules;
  const settingChanges = compareSettings(site.settings, settings);
  return { site, ownRules, settings, rules, settingChanges, ruleChanges: compareRules(ownRules, rules) };
}
