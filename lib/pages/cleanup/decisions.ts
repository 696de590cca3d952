// Clean-up's settings as separate decisions, so that an edit or its Undo touches only its own.
import * as z from "zod";
import type { ParameterRole } from "../../listing/cleanup";
import { type CleanupSettings, cleanupSettings } from "../../listing/cleanup";

const decision = z.object({
  /** ["enabled"], ["offerDismissed"], ["group", key] or ["role", section, name]. */
  on: z.array(z.string()),
  from: z.string().nullable(),
  to: z.string().nullable(),
});
export type Decision = z.infer<typeof decision>;
export const decisions = z.array(decision);

/** Later ones win, as a group that is both kept and removed is kept. */
const GROUP_LISTS = { dismissed: "dismissedGroups", removed: "removedGroups", kept: "keptGroups" } as const;
const SWITCHES = ["enabled", "offerDismissed"] as const;

function toMap(settings: CleanupSettings): Map<string, string> {
  const entries: [string[], string][] = [];
  for (const name of SWITCHES) if (settings[name]) entries.push([[name], "on"]);
  for (const { section, name, role } of settings.parameters) entries.push([["role", section, name], role]);
  for (const [state, list] of Object.entries(GROUP_LISTS))
    for (const key of settings[list]) entries.push([["group", key], state]);
  return new Map(entries.map(([on, value]) => [JSON.stringify(on), value]));
}

function fromMap(values: Map<string, string>): CleanupSettings {
  const settings = cleanupSettings.parse({});
  for (const [on, value] of values) {
    const [kind, key, name] = JSON.parse(on);
    if (kind === "group") settings[GROUP_LISTS[value as keyof typeof GROUP_LISTS]].push(key);
    else if (kind === "role") settings.parameters.push({ section: key, name, role: value as ParameterRole });
    else settings[kind as (typeof SWITCHES)[number]] = true;
  }
  return settings;
}

/** What `recordEdits` calls a decision. */
export function decisionSubject({ on }: Pick<Decision, "on">): string {
  return `cleanup ${on.join(" ")}`;
}

/** Those of the wanted values that the settings do not have yet. */
export function decide(settings: CleanupSettings, wanted: Omit<Decision, "from">[]): Decision[] {
  const values = toMap(settings);
  return wanted
    .map(({ on, to }) => ({ on, from: values.get(JSON.stringify(on)) ?? null, to }))
    .filter(({ from, to }) => from !== to);
}

/** Applies each decision that still finds the value that it starts from. The others are `stale`. */
export function applyDecisions(
  settings: CleanupSettings,
  all: readonly Decision[],
): { settings: CleanupSettings; stale: Decision[] } {
  const values = toMap(settings);
  const stale: Decision[] = [];
  for (const one of all) {
    const key = JSON.stringify(one.on);
    if ((values.get(key) ?? null) !== one.from) stale.push(one);
    else if (one.to === null) values.delete(key);
    else values.set(key, one.to);
  }
  return { settings: fromMap(values), stale };
}
