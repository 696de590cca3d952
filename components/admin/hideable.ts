import type { Preferences } from "@/lib/auth/preferences";

/** A column or widget that Screen Options can hide. */
export interface Hideable {
  key: string;
  label: string;
  /** Until the user asks for it. */
  hidden?: boolean;
}

export function hiddenKeys(items: readonly Hideable[], preferences: Preferences): string[] {
  return preferences.hidden ?? items.filter((item) => item.hidden).map((item) => item.key);
}
