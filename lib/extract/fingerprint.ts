import { finishHash, hashText } from "../base/hash";
import { CodeUnits } from "./code-units";
import { maskNoise } from "./noise";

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
function withoutNoise(line: string): string {
  const masked = maskNoise(line);
  return masked !== line && /^[\s.,:;|·•—–()/-]*$/.test(masked) ? "" : masked;
}

/** What counts in a line: its characters, without noise such as "3 hours ago" and without white space. */
export function essence(line: string): string {
  return withoutNoise(line).replace(BLANK, "");
}

/** `hashText(essence(line))` without building that string, which would double a page's cost. Nothing if it is empty. */
export function hashLine(line: string): number | undefined {
  const text = withoutNoise(line);
  const units = LINE.of(text);
  let low = 0x9e3779b1 | 0;
  let high = 0x85ebca77 | 0;
  let isEmpty = true;
  for (let i = 0, end = text.length; i < end; i++) {
    const unit = units[i] ?? 0;
    if (isBlank(unit)) continue;
    isEmpty = false;
    low = Math.imul(low ^ unit, 0x01000193);
    low ^= low >>> 15;
    high = Math.imul((high + unit) | 0, 0xc2b2ae3d) ^ low;
  }
  return isEmpty ? undefined : finishHash(low, high);
}

/** With its own seed, so that a title is never taken for a repeated block with the same words. */
export function hashTitle(title: string): number {
  return hashText(essence(title), TITLE_SEED);
}
