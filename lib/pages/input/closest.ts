import { diffChars } from "diff";

/** The candidate that `typed` is a likely misspelling of, letter case aside. Of equally close ones, the first. */
export function closest(typed: string, candidates: Iterable<string>): string | undefined {
  // Counted in letters added or removed, so a wrong letter is two.
  let maxEditLength = Math.min(4, Math.floor(typed.length / 2));
  let best: string | undefined;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) > maxEditLength) continue;
    const parts = diffChars(typed.toLowerCase(), candidate.toLowerCase(), { maxEditLength });
    if (!parts) continue;
    const distance = parts.reduce((sum, { added, removed, count }) => sum + (added || removed ? count : 0), 0);
    if (distance > maxEditLength) continue;
    [best, maxEditLength] = [candidate, distance - 1];
  }
  return best;
}
