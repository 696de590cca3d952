import { isDeepStrictEqual } from "node:util";

/** One value that differs. A list counts as one value. */
export interface SettingChange {
  path: string[];
  from: unknown;
  to: unknown;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function compareSettings(from: unknown, to: unknown, path: string[] = []): SettingChange[] {
  if (!isRecord(from) || !isRecord(to)) return isDeepStrictEqual(from, to) ? [] : [{ path, from, to }];
  return Object.keys(to).flatMap((key) => compareSettings(from[key], to[key], [...path, key]));
}

/** What `recordEdits` calls the setting. */
export function settingSubject({ path }: SettingChange): string {
  return `setting ${path.join(".")}`;
}
