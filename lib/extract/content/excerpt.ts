import { keep, tidy } from "../text";
import type { Block } from "./blocks";
import { maskNoise } from "./noise";

const EXCERPT_LENGTH = 300;
/** A shorter run of text is a paragraph only if it ends as a sentence does. */
const LONG = 80;
const SHORTEST = 12;
const SENTENCE_END = /[.!?…。！？؟।]["'”’»)]?$/;

/** The first real paragraph: not a heading, a row of links, a byline, a caption, or a form's labels and buttons. */
export function excerptOf(blocks: Block[]): string | undefined {
  const title = blocks.findIndex(({ heading }) => heading === "h1");
  for (const { heading, text, plainText, labelLength, region } of blocks.slice(Math.max(title, 0))) {
    const { length } = text.trim();
    if (heading || length < SHORTEST || plainText.trim().length * 3 < length || labelLength * 2 > length) continue;
    const words = maskNoise(tidy(text.trimStart().slice(0, 4 * EXCERPT_LENGTH))).trim();
    const isPeripheral = region.peripheral && !region.peripheral.isCleared && words.length < LONG;
    if (!isPeripheral && (words.length >= LONG || (words.length >= SHORTEST && SENTENCE_END.test(words))))
      return keep(words, EXCERPT_LENGTH);
  }
  return undefined;
}
