import { isDeepStrictEqual } from "node:util";
import { plural, shorten } from "../base/words";
import type { FieldChange } from "../store/activity";

const LONGEST_VALUE = 300;
/** With more unchanged items than this, a list shows only those that differ. */
const UNCHANGED_SHOWN = 3;

/** A value that the log compares and never shows. */
export class Hidden {
  constructor(readonly value: unknown) {}
}

/** Values by the labels that they have on screen. */
export type Fields = Record<string, unknown>;

function inWords(value: unknown): string {
  if (value instanceof Hidden) return value.value ? "Set" : "None";
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (Array.isArray(value)) return value.map(inWords).join(", ") || "None";
  if (value === null || value === undefined || value === "") return "None";
  if (typeof value !== "object") return String(value);
  const parts = Object.values(value).map(inWords);
  return `(${parts.filter((part) => part !== "None").join("; ")})`;
}

function describe(value: unknown, other: unknown): string {
  if (Array.isArray(value) && Array.isArray(other)) {
    const shared = new Set(other.map(inWords));
    const own = value.filter((item) => !shared.has(inWords(item)));
    const unchanged = value.length - own.length;
    if (unchanged > UNCHANGED_SHOWN) {
      if (own.length === 0) return plural(unchanged, "item");
      return `${shorten(inWords(own), LONGEST_VALUE)} and ${plural(unchanged, "other")}`;
    }
  }
  return shorten(inWords(value), LONGEST_VALUE);
}

/** The fields that differ, each as it was and as it is. */
export function changesBetween(before: Fields, after: Fields): FieldChange[] {
  return Object.keys({ ...before, ...after }).flatMap((label) => {
    const [was, is] = [before[label], after[label]];
    if (isDeepStrictEqual(was, is)) return [];
    const change = { label, before: describe(was, is), after: describe(is, was) };
    if (change.before !== change.after) return change;
    return change.after === "None" ? [] : { ...change, after: "Changed" };
  });
}
