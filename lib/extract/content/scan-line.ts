import { finishHash } from "../../base/hash";
import { CodeUnits } from "./code-units";

/** What one pass over a text finds. A pass costs more than all that is done in it, so it does several jobs. */
interface LineScan {
  /** `hashText` of what is not blank. Nothing if all is. */
  hash: number | undefined;
  /** Its only white space is lone plain spaces, and it has no control character. */
  isTidy: boolean;
  /** All that tidying would take out of it is blank. */
  tidyingKeepsHash: boolean;
  hasDigit: boolean;
}

const [IS_BLANK, COUNTS, UNTIDY, UNTIDY_AND_COUNTS, DIGIT, BLANK_TWICE] = [1, 2, 4, 8, 16, 32];
const RANGES = [
  [DIGIT | COUNTS, 0x30, 0x39],
  [UNTIDY | UNTIDY_AND_COUNTS | COUNTS, 0x7f, 0x9f],
  ...[0x1680, 0x205f].map((unit) => [UNTIDY | UNTIDY_AND_COUNTS | COUNTS, unit, unit]),
  [IS_BLANK, 0x20, 0x20],
  [IS_BLANK | UNTIDY, 0, 0x1f],
  [IS_BLANK | UNTIDY, 0x2000, 0x200f],
  ...[0xa0, 0xad, 0x2028, 0x2029, 0x202f, 0x2060, 0x3000, 0xfeff].map((unit) => [IS_BLANK | UNTIDY, unit, unit]),
] as [kind: number, first: number, last: number][];
/** For each UTF-16 unit. */
const KINDS = new Uint8Array(0x10000).fill(COUNTS);
for (const [kind, first, last] of RANGES) KINDS.fill(kind, first, last + 1);
const TEXT = new CodeUnits(8192);

export function scanLine(text: string): LineScan {
  const units = TEXT.of(text);
  const kinds = KINDS;
  let low = 0x9e3779b1 | 0;
  let high = 0x85ebca77 | 0;
  let found = 0;
  let wasBlank = 0;
  for (let i = 0, end = text.length; i < end; i++) {
    const unit = units[i] ?? 0;
    const kind = kinds[unit] ?? 0;
    // The lowest bit is IS_BLANK, which the shift turns into BLANK_TWICE.
    found |= kind | ((kind & wasBlank) << 5);
    wasBlank = kind & 1;
    if (wasBlank) continue;
    low = Math.imul(low ^ unit, 0x01000193);
    low ^= low >>> 15;
    high = Math.imul((high + unit) | 0, 0xc2b2ae3d) ^ low;
  }
  return {
    hash: found & COUNTS ? finishHash(low, high) : undefined,
    isTidy: !(found & (UNTIDY | BLANK_TWICE)),
    tidyingKeepsHash: !(found & UNTIDY_AND_COUNTS),
    hasDigit: Boolean(found & DIGIT),
  };
}
