import { finishHash } from "../../base/hash";

/** What one pass over a text finds. A pass costs more than all that is done in it, so it does several jobs. */
export interface LineScan {
  /** `tidy(text)`. */
  line: string;
  /** `hashText` of what is not blank in the line. Nothing if all is. */
  hash: number | undefined;
  /** Neither counts what is in an ⟨address⟩. */
  words: number;
  hasDigit: boolean;
}

enum Kind {
  Other,
  Digit,
  /** Kana and Chinese characters, which are written without spaces. Each counts as a word, as in a word processor. */
  Word,
  AddressStart,
  AddressEnd,
  /** Such as a soft hyphen, which stays in the line and is no part of its hash. */
  Invisible,
  Space,
  Control,
}

const RANGES: [kind: Kind, first: number, last?: number][] = [
  [Kind.Control, 0, 0x1f],
  [Kind.Control, 0x7f, 0x9f],
  [Kind.Digit, 0x30, 0x39],
  [Kind.Word, 0x3040, 0x9fff],
  [Kind.AddressStart, 0x27e8],
  [Kind.AddressEnd, 0x27e9],
  [Kind.Invisible, 0xad],
  [Kind.Invisible, 0x200b, 0x200f],
  [Kind.Invisible, 0x2060],
  [Kind.Space, 0x09, 0x0d],
  [Kind.Space, 0x2000, 0x200a],
];
/** For each UTF-16 unit. */
const KINDS = new Uint8Array(0x10000);
for (const [kind, first, last = first] of RANGES) KINDS.fill(kind, first, last + 1);
for (const space of " \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff") KINDS[space.charCodeAt(0)] = Kind.Space;

/** A loop reads an array several times as fast as a string. */
function unitsFor(length: number): { units: Uint16Array; bytes: Buffer } {
  const units = new Uint16Array(length);
  return { units, bytes: Buffer.from(units.buffer) };
}

const SCRATCH = unitsFor(16_384);

export function scanLine(text: string): LineScan {
  const { units, bytes } = text.length > SCRATCH.units.length ? unitsFor(text.length) : SCRATCH;
  const end = bytes.write(text, "utf16le") >> 1;
  const kinds = KINDS;
  let low = 0x9e3779b1 | 0;
  let high = 0x85ebca77 | 0;
  let length = 0;
  let words = 0;
  let digits = 0;
  /** The count at the start of an address, until a space shows that it is none. */
  let digitsBefore = -1;
  let isBlank = true;
  let isRespaced = false;
  let afterSpace = true;
  let inWord = false;
  let inAddress = false;
  for (let at = 0; at < end; at++) {
    const unit = units[at] ?? 0;
    const kind = kinds[unit] ?? Kind.Other;
    if (kind >= Kind.Space) {
      if (kind === Kind.Control || afterSpace) continue;
      units[length++] = 0x20;
      isRespaced ||= unit !== 0x20;
      afterSpace = true;
      inWord &&= inAddress;
      digitsBefore = -1;
      continue;
    }
    units[length++] = unit;
    afterSpace = false;
    if (kind !== Kind.Other) {
      if (kind === Kind.Digit) digits++;
      else if (kind === Kind.AddressEnd && digitsBefore >= 0) digits = digitsBefore;
      if (kind === Kind.AddressStart || kind === Kind.AddressEnd)
        digitsBefore = kind === Kind.AddressStart ? digits : -1;
    }
    if (inAddress || kind === Kind.AddressStart) inAddress = kind !== Kind.AddressEnd;
    else if (!inWord || kind === Kind.Word) {
      words++;
      inWord = kind !== Kind.Word;
    }
    if (kind === Kind.Invisible) continue;
    isBlank = false;
    low = Math.imul(low ^ unit, 0x01000193);
    low ^= low >>> 15;
    high = Math.imul((high + unit) | 0, 0xc2b2ae3d) ^ low;
  }
  if (afterSpace && length > 0) length--;
  return {
    line: length === end && !isRespaced ? text : bytes.toString("utf16le", 0, 2 * length),
    hash: isBlank ? undefined : finishHash(low, high),
    words,
    hasDigit: digits > 0,
  };
}
