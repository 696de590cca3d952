import { diffArrays } from "diff";
import type { DiffPart } from "../pages/history/diff";

/** Aligning takes time with the square of the differences. Past this many, the file counts as rewritten. */
const MOST_DIFFERENCES = 1000;

function linesOf(text: string): string[] {
  return text === "" ? [] : text.trimEnd().split(/\r\n?|\n/);
}

/** The whole file, in runs of lines that each start with a sign, as `diff -u` writes them. */
export function robotsDiff(earlier: string, later: string): DiffPart[] {
  const [before, after] = [linesOf(earlier), linesOf(later)];
  const changes = diffArrays(before, after, { maxEditLength: MOST_DIFFERENCES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return changes.map(({ value, removed, added }): DiffPart => {
    const [kind, sign] = removed
      ? (["removed", "-"] as const)
      : added
        ? (["added", "+"] as const)
        : (["same", " "] as const);
    return { kind, text: value.map((line) => `${sign} ${line}`).join("\n") };
  });
}
