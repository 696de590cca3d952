import { finishHash, hashText } from "../base/hash";
import { CodeUnits } from "./code-units";
import { maskNoise } from "./noise";
import { tidy } from "./text";

const TITLE_SEED = 1;
const LINE = new CodeUnits(8192);
const BLANK = /[\0- \xa0\xad\u2000-\u200f\u2028\u2029\u202f\u2060\u3000\ufeff]/g;

function isBlank(unit: number): boolean {
  if (unit < 0xa0) return unit <= 0x20;
  if (unit < 0x2000) return unit === 0xa0 || unit === 0xad;
  return (
    unit <= 0x200f ||
    unit === 0x2028 ||
    unit === 0x2029 ||
    unit === 0x202f ||
    unit === 0x2060 ||
    unit === 0x3000 ||
    unit === 0xfeff
  );
}

/** A line that was only noise and punctuation leaves nothing. */
function withoutNoise(line: string, hasDigit = true): string {
  const masked = maskNoise(line, hasDigit);
  return masked !== line && /^[\s.,:;|·•—–()/-]*$/.test(masked) ? "" : masked;
}

/** What counts in a line: its characters, without noise such as "3 hours ago" and without white space. */
export function essence(line: string): string {
  return withoutNoise(line).replace(BLANK, "");
}

/** What one pass over a text finds. A pass costs more than all that is done in it, so it does three jobs. */
interface Survey {
  /** `hashText` of what is not blank. Nothing if all is. */
  hash: number | undefined;
  /** It surely has no control character, and no white space but lone plain spaces. */
  isTidy: boolean;
  /** All that `tidy` would take out is blank. */
  tidyingKeepsHash: boolean;
  hasDigit: boolean;
}

function survey(text: string): Survey {
  const units = LINE.of(text);
  let low = 0x9e3779b1 | 0;
  let high = 0x85ebca77 | 0;
  let blanks = 0;
  let afterBlank = -1;
  let isTidy = true;
  let tidyingKeepsHash = true;
  let hasDigit = false;
  for (let i = 0, end = text.length; i < end; i++) {
    const unit = units[i] ?? 0;
    // ASCII letters, which are most of the text, lie between the digits and the control characters.
    if (unit <= 0x39 || unit >= 0x7f) {
      if (unit === 0x20 || isBlank(unit)) {
        if (unit !== 0x20 || afterBlank === i) isTidy = false;
        afterBlank = i + 1;
        blanks++;
        continue;
      }
      if (unit <= 0x39) hasDigit ||= unit >= 0x30;
      else if (unit < 0xa0 || unit === 0x1680 || unit === 0x205f) tidyingKeepsHash = false;
    }
    low = Math.imul(low ^ unit, 0x01000193);
    low ^= low >>> 15;
    high = Math.imul((high + unit) | 0, 0xc2b2ae3d) ^ low;
  }
  return {
    hash: blanks === text.length ? undefined : finishHash(low, high),
    isTidy: isTidy && tidyingKeepsHash,
    tidyingKeepsHash,
    hasDigit,
  };
}

/** `hashText(essence(line))` without building that string, which would double a page's cost. Nothing if it is empty. */
export function hashLine(line: string): number | undefined {
  return survey(withoutNoise(line)).hash;
}

/** `tidy(text)` and its `hashLine`, mostly in one pass. */
export function readLine(text: string): { line: string; hash: number | undefined } {
  const trimmed = text.trim();
  const { hash, isTidy, tidyingKeepsHash, hasDigit } = survey(trimmed);
  const line = isTidy ? trimmed : tidy(trimmed);
  const masked = withoutNoise(line, hasDigit);
  return { line, hash: masked === line && tidyingKeepsHash ? hash : survey(masked).hash };
}

/** With its own seed, so that a title is never taken for a repeated block with the same words. */
export function hashTitle(title: string): number {
  return hashText(essence(title), TITLE_SEED);
}
