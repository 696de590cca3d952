import { hashText } from "../../base/hash";
import { tidy } from "../text";
import { maskNoise } from "./noise";
import { scanLine } from "./scan-line";

const TITLE_SEED = 1;
const BLANK = /[\0- \xa0\xad\u2000-\u200f\u2028\u2029\u202f\u2060\u3000\ufeff]/g;

/** A line that was only noise and punctuation leaves nothing. */
function withoutNoise(line: string, hasDigit = true): string {
  const masked = maskNoise(line, hasDigit);
  return masked !== line && /^[\s.,:;|·•—–()/-]*$/.test(masked) ? "" : masked;
}

/** What counts in a line: its characters, without noise such as "3 hours ago" and without white space. */
export function essence(line: string): string {
  return withoutNoise(line).replace(BLANK, "");
}

/** `hashText(essence(line))` without building that string, which would double a page's cost. Nothing if it is empty. */
export function hashLine(line: string): number | undefined {
  return scanLine(withoutNoise(line)).hash;
}

/** `tidy(text)` and its `hashLine`, mostly in one pass. */
export function readLine(text: string): { line: string; hash: number | undefined } {
  const trimmed = text.trim();
  const { hash, isTidy, tidyingKeepsHash, hasDigit } = scanLine(trimmed);
  const line = isTidy ? trimmed : tidy(trimmed);
  const masked = withoutNoise(line, hasDigit);
  return { line, hash: masked === line && tidyingKeepsHash ? hash : scanLine(masked).hash };
}

/** With its own seed, so that a title is never taken for a repeated block with the same words. */
export function hashTitle(title: string): number {
  return hashText(essence(title), TITLE_SEED);
}
