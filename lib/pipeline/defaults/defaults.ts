import * as z from "zod";
import { changesBetween, type Fields } from "../../activity/changes";
import { type Actor, recordChanges } from "../../activity/record";
import { AppError, isAppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { shorten } from "../../base/words";
import { checkPattern } from "../../pages/rules/check";
import { defineSetting } from "../../settings/app-settings";
import { WEEKDAYS } from "../../settings/cron";
import { scheduleSettings } from "../../settings/schedule-settings";
import { readRecipients } from "../../sites/settings-forms";
import { listCredentials } from "../../submit/accounts/credentials";
import { NO_SETUP_KINDS, shortLabel } from "../../submit/engines/kinds";
import { displayPattern } from "../../urls/patterns";

/** In the order in which their rules are tried, so that an exception comes before the exclusions. */
export const DEFAULT_ACTIONS = ["include", "skip", "exclude"] as const;

const patterns = z.array(z.string().max(LIMITS.urlLength)).max(200).default([]);

/** As the form has them. Until they are saved, they are what a site gets without any. */
export const siteDefaults = z.object({
  include: patterns,
  skip: patterns,
  exclude: patterns,
  /** There is no time or cron expression: each site keeps its own time, so that they do not all run at once. */
  frequency: z.enum(["hourly", "daily", "weekly", "off"]).default("daily"),
  weekday: scheduleSettings.shape.weekday,
  publishing: scheduleSettings.shape.publishing,
  engines: z.array(z.enum(NO_SETUP_KINDS)).max(NO_SETUP_KINDS.length).default([]),
  accountIds: z.array(z.int()).max(50).default([]),
  recipients: z.array(z.string()).max(20).default([]),
});

export type SiteDefaults = z.infer<typeof siteDefaults>;

const stored = defineSetting("site-defaults", siteDefaults.prefault({}));

/** Without accounts that have been removed since. Patterns are as people read them. */
export async function readDefaults(): Promise<SiteDefaults> {
  const defaults = stored.get();
  const known = defaults.accountIds.length > 0 ? await listCredentials() : [];
  return { ...defaults, accountIds: defaults.accountIds.filter((id) => known.some((account) => account.id === id)) };
}

function readPatterns(typed: SiteDefaults): Pick<SiteDefaults, (typeof DEFAULT_ACTIONS)[number]> {
  const lists = { include: new Set<string>(), skip: new Set<string>(), exclude: new Set<string>() };
  for (const field of DEFAULT_ACTIONS) {
    for (const line of typed[field]) {
      try {
        const pattern = displayPattern(checkPattern(undefined, line));
        if (DEFAULT_ACTIONS.some((other) => other !== field && lists[other].has(pattern)))
          throw new AppError("bad-rule", { message: "It is in two lists.", remedy: "Keep it in one." });
        lists[field].add(pattern);
      } catch (error) {
        if (!isAppError(error)) throw error;
        const { message, remedy } = error.problem;
        throw new AppError("bad-rule", { message: `“${shorten(line, 80)}”: ${message}`, remedy, field });
      }
    }
  }
  return { include: [...lists.include], skip: [...lists.skip], exclude: [...lists.exclude] };
}

async function loggedFields(defaults: SiteDefaults): Promise<Fields> {
  const accounts = (await listCredentials()).filter(({ id }) => defaults.accountIds.includes(id));
  return {
    Exclude: defaults.exclude,
    "Exclude, and don’t fetch": defaults.skip,
    Include: defaults.include,
    Run: defaults.frequency,
    Weekday: WEEKDAYS[defaults.weekday],
    Publishing: defaults.publishing,
    Engines: defaults.engines.map(shortLabel),
    Accounts: accounts.map(({ name }) => name),
    Recipients: defaults.recipients,
  };
}

/** It changes no site that exists. */
export async function saveDefaults(typed: SiteDefaults, actor: Actor): Promise<void> {
  const before = await readDefaults();
  const recipients = readRecipients(typed.recipients);
  await stored.set({ ...typed, ...readPatterns(typed), engines: [...new Set(typed.engines)], recipients });
  const changes = changesBetween(await loggedFields(before), await loggedFields(await readDefaults()));
  await recordChanges({ siteId: null, actor, kind: "settings", summary: "Changed the Site Defaults.", changes });
}
