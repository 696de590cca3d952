import { hashText } from "../../base/hash";
import { maskNoise } from "./noise";
import { type LineScan, scanLine } from "./scan-line";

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

function hashOf(counted: string): number | undefined {
  return counted === "" ? undefined : hashText(counted);
}

/** Nothing if nothing in the line counts. */
export function hashLine(line: string): number | undefined {
  return hashOf(essence(line));
}

/** `tidy(text)` and its `hashLine`, mostly in one pass. */
export function readLine(text: string): LineScan {
  const scan = scanLine(text);
  const masked = withoutNoise(scan.line, scan.hasDigit);
  if (masked !== scan.line) scan.hash = hashOf(masked.replace(BLANK, ""));
  return scan;
}

/** With its own seed, so that a title is never taken for a repeated block with the same words. */
export function hashTitle(title: string): number {
  return hashText(essence(title), TITLE_SEED);
}
