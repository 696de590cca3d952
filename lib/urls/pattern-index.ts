import { matchesPieces, normalizePattern } from "./patterns";

/** The positions of the patterns that match a path, in ascending order. */
export type PatternIndex = (path: string) => number[];

const KEY_LENGTH = 4;
/** Trying this many patterns in turn is quicker than looking up each part of a path. */
const FEW_PATTERNS = 32;

/** A run of the pattern's literal text, under which the fewest other patterns are filed. */
function keyFor(pieces: string[], filed: Map<string, number[]>): string | undefined {
  let best: string | undefined;
  let fewest = Number.POSITIVE_INFINITY;
  for (const piece of pieces.toReversed()) {
    for (let at = piece.length - KEY_LENGTH; at >= 0; at--) {
      const key = piece.slice(at, at + KEY_LENGTH);
      const count = filed.get(key)?.length ?? 0;
      if (count === 0) return key;
      if (count < fewest) [best, fewest] = [key, count];
    }
  }
  return best;
}

/** Files each pattern under text that any match must contain, so that a path is tried against only a few of them. */
export function indexPatterns(patterns: readonly string[]): PatternIndex {
  const split = patterns.map((pattern) => normalizePattern(pattern).split("*"));
  const filed = new Map<string, number[]>();
  const unfiled: number[] = [];
  for (const [position, pieces] of split.entries()) {
    const key = patterns.length > FEW_PATTERNS ? keyFor(pieces, filed) : undefined;
    if (key !== undefined && !filed.has(key)) filed.set(key, []);
    (key === undefined ? unfiled : filed.get(key))?.push(position);
  }
  return (path) => {
    const matches = (position: number): boolean => matchesPieces(split[position] ?? [], path);
    if (filed.size === 0) return unfiled.filter(matches);
    const found = new Set(unfiled.filter(matches));
    for (let at = 0; at + KEY_LENGTH <= path.length; at++) {
      for (const position of filed.get(path.slice(at, at + KEY_LENGTH)) ?? []) {
        if (matches(position)) found.add(position);
      }
    }
    return [...found].sort((a, b) => a - b);
  };
}
