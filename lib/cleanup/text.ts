import { hashText } from "../base/hash";
import { maskNoise } from "../extract/content/noise";

/** A run of a page's text that starts at an address, or at the start of a block. */
export interface Segment {
  /** The link or image that it starts with. */
  target?: string;
  isImage: boolean;
  words: string[];
}

// Chinese, Japanese and Thai put no spaces between words, so each of their characters counts as one.
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|[\p{L}\p{M}]+|\p{N}+/gu;
const IMAGE = /^data:|\.(?:avif|gif|jpe?g|png|svg|webp)(?:$|\?)/i;
const SHINGLE = 3;
/** In words. Messages such as "No products match your selection" are shorter. */
export const SHORTEST_SENTENCE = 12;

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

export function isNumber(word: string): boolean {
  return /^\d/.test(word);
}

export function segmentsOf(lines: readonly string[], pathname: string): Segment[] {
  return lines.flatMap((line) => {
    const [start = "", ...parts] = line.split(/⟨([^⟩]*)⟩/);
    const segments: Segment[] = [{ isImage: false, words: wordsOf(maskNoise(start)) }];
    for (let at = 0; at < parts.length; at += 2) {
      const [label = "", text = ""] = [parts[at], parts[at + 1]];
      const target = label.startsWith("?") ? pathname + label : label;
      segments.push({ target, isImage: IMAGE.test(target), words: wordsOf(maskNoise(text)) });
    }
    return segments.filter(({ target, words }) => target !== undefined || words.length > 0);
  });
}

/** A hash of each run of three words, so that the same text is recognised however it is cut into blocks. */
export function shinglesOf(words: readonly string[]): number[] {
  const count = words.length === 0 ? 0 : Math.max(1, words.length - SHINGLE + 1);
  return Array.from({ length: count }, (_, at) => hashText(words.slice(at, at + SHINGLE).join(" ")));
}

export function countWords(segments: readonly Segment[]): number {
  return segments.reduce((sum, { words }) => sum + words.length, 0);
}

export interface Novelty {
  /** How many of the words are not in the other text. */
  words: number;
  hasSentence: boolean;
}

/** What `segments` say that a text with the `known` shingles does not. Words in `ignored` count for nothing. */
export function noveltyOf(
  segments: readonly Segment[],
  known: ReadonlySet<number>,
  ignored: ReadonlySet<string> = new Set(),
): Novelty {
  const novelty = { words: 0, hasSentence: false };
  for (const { words } of segments) {
    const isKnown = shinglesOf(words).map((shingle) => known.has(shingle));
    const novel = words.filter(
      (word, at) => !ignored.has(word) && !isKnown.slice(Math.max(0, at - SHINGLE + 1), at + 1).includes(true),
    );
    novelty.words += novel.length;
    novelty.hasSentence ||= novel.filter((word) => !isNumber(word)).length >= SHORTEST_SENTENCE;
  }
  return novelty;
}

export function shingleSet(segments: readonly Segment[]): Set<number> {
  return new Set(segments.flatMap(({ words }) => shinglesOf(words)));
}
