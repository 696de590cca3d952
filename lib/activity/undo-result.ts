import { formatCount } from "../base/words";

const MOST_NAMED = 5;

/** What an Undo did. */
export interface UndoResult {
  /** False if it put nothing back, and so can be tried again. "queued" if the worker is to do it. */
  restored: boolean | "queued";
  /** Names what has been edited since. */
  leftAlone: string[];
}

/** For an action that changed one thing. */
export function allOrNothing(restored: boolean, name: string): UndoResult {
  return { restored, leftAlone: restored ? [] : [name] };
}

export function describeLeftAlone(names: string[]): string {
  if (names.length === 0) return "";
  const more = names.length > MOST_NAMED ? ` and ${formatCount(names.length - MOST_NAMED)} more` : "";
  return `Changed since, and so left alone: ${names.slice(0, MOST_NAMED).join(", ")}${more}.`;
}
