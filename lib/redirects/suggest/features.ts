import { hashText } from "../../base/hash";
import { displayPath } from "../../urls/identity";
import { decodeValue, parsePath } from "../../urls/query";

const SKETCH_SIZE = 32;
const PHRASE_LENGTH = 4;
const LONGEST_TEXT = 20_000;
/** Scripts that put no space between words are read a character at a time. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])\p{L})+|\p{N}+/gu;
const FILE_ENDING = /\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi)$/i;
const DEFAULT_FILE = /^(?:index|default)$/i;

/** Without capitals and accents, which addresses tend to drop. */
export function wordsOf(text: string): string[] {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(WORD) ?? [];
}

/** The words of an address's last part with its query, and those of the folders above. */
export function addressWords(path: string): { name: string[]; folders: string[] } {
  const { pathname, parameters } = parsePath(path);
  const parts = displayPath(pathname).replace(FILE_ENDING, "").split("/").filter(Boolean);
  if (DEFAULT_FILE.test(parts.at(-1) ?? "")) parts.pop();
  const values = parameters.map(({ value }) => decodeValue(value));
  // A bare number, such as a page's or an id, names nothing without the part before it.
  const last = parts.findLastIndex((part) => /\p{L}/u.test(part));
  const at = values.some((value) => /\p{L}/u.test(value)) ? parts.length : Math.max(last, 0);
  return { name: wordsOf([...parts.slice(at), ...values].join(" ")), folders: wordsOf(parts.slice(0, at).join(" ")) };
}

/**
 * The smallest hashes of a text's phrases, in order: a sample that is the same wherever the same phrases stand.
 * The addresses of links and images are left out, since a rebuild changes them.
 */
export function sketchOf(lines: string[]): number[] {
  const words = wordsOf(
    lines
      .join(" ")
      .slice(0, 3 * LONGEST_TEXT)
      .replace(/⟨[^⟩]*⟩/g, " ")
      .slice(0, LONGEST_TEXT),
  );
  const hashes = new Float64Array(Math.max(0, words.length - PHRASE_LENGTH + 1));
  for (const at of hashes.keys()) hashes[at] = hashText(words.slice(at, at + PHRASE_LENGTH).join(" "));
  return [...new Set(hashes.sort())].slice(0, SKETCH_SIZE);
}

/** Two sketches, cut to the range of hashes that both have sampled in full. */
export function comparable(one: number[], other: number[]): [number[], number[]] {
  const limit = Math.min(one[SKETCH_SIZE - 1] ?? Infinity, other[SKETCH_SIZE - 1] ?? Infinity);
  return [one.filter((hash) => hash <= limit), other.filter((hash) => hash <= limit)];
}
