import { displayPath, normalizePath } from "./identity";

export type Matcher = (path: string) => boolean;

/** Whether `text` is `pieces` in order with anything between them. Leftmost matches suffice, so nothing backtracks. */
export function matchesPieces(pieces: readonly string[], text: string): boolean {
  const first = pieces[0] ?? "";
  if (pieces.length === 1) return text === first;
  const last = pieces.at(-1) ?? "";
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let at = first.length;
  for (let i = 1; i < pieces.length - 1; i++) {
    const piece = pieces[i] ?? "";
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return at <= text.length - last.length;
}

/** A pattern as typed, in the spelling of stored paths. A pasted origin is dropped, and a missing slash added. */
export function normalizePattern(pattern: string): string {
  const path = pattern.trim().replace(/^https?:\/\/[^/]*/i, "");
  return normalizePath(/^[/*]/.test(path) ? path : `/${path}`);
}

/** A stored pattern as people read it. What would mean something else if it were typed in again stays escaped. */
export function displayPattern(pattern: string): string {
  const readable = pattern.replace(/(%2A|%5C)|(?:%(?!2A|5C)[0-9A-F]{2})+/g, (run, kept) => kept ?? displayPath(run));
  return readable.replace(/\s+$/, encodeURIComponent);
}

/** `*` is any run of characters, and the pattern must match the whole path and query. */
export function compilePattern(pattern: string): Matcher {
  const pieces = normalizePattern(pattern).split("*");
  return (path) => matchesPieces(pieces, path);
}

export function compilePatterns(patterns: readonly string[]): Matcher {
  const matchers = patterns.map(compilePattern);
  return (path) => matchers.some((matches) => matches(path));
}
