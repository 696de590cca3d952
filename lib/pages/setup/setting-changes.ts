import { isRecord, type SettingChange } from "../../settings/changes";
import { type SiteSettings, siteSettings } from "../../settings/site-settings";
import { invalidSetup } from "./file";
import { settingLabel } from "./portable";
import { applyPatch } from "./strict-patch";

export function settingsAfter(settings: SiteSettings, patch: object): SiteSettings {
  const { data, error } = siteSettings.safeParse(applyPatch(settings, patch));
  if (error) throw invalidSetup(error, ["settings"]);
  return data;
}

/** The patch that takes these changes back. */
export function reversePatch(changes: SettingChange[]): object {
  const patches = changes.map(({ path, from }) => path.reduceRight((value, key) => ({ [key]: value }), from));
  return patches.reduce(applyPatch, {}) as object;
}

function describeValue(value: unknown): string {
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (Array.isArray(value)) return value.map(describeValue).join(isRecord(value[0]) ? "\n" : ", ") || "None";
  if (!isRecord(value)) return String(value ?? "") || "None";
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${describeValue(inner)}`)
    .join("; ");
}

export function describeChange({ path, from, to }: SettingChange): { setting: string; from: string; to: string } {
  return { setting: settingLabel(path), from: describeValue(from), to: describeValue(to) };
}
