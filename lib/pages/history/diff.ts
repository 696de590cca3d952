import { diffArrays } from "diff";
import { shorten } from "../../base/words";
import type { Edit } from "../../changes/compare";

export interface DiffPart {
  kind: "same" | "removed" | "added";
  text: string;
}

/**
 * An address, a character of a script without spaces, a word or a number, or one sign; each with the space after it.
 */
const WORD = /(?:⟨[^⟩⟨]*⟩|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]+(?:[.,]\d+)*|\S)\s*/gu;
/** Aligning takes time with the square of the differences. Past this many, the text counts as rewritten. */
const MOST_DIFFERENCES = 200;
const CONTEXT_WORDS = 10;

function wordsOf(lines: string[]): string[] {
  return lines.join("\n").match(WORD) ?? [];
}

/** Unchanged words, of which only those beside a change are worth showing. */
function abridge(words: string[], isFirst: boolean, isLast: boolean): string {
  const head = isFirst ? [] : words.slice(0, CONTEXT_WORDS);
  const tail = isLast ? [] : words.slice(-CONTEXT_WORDS);
  return (words.length > head.length + tail.length + 1 ? [...head, "… ", ...tail] : words).join("");
}

/** An edit, word by word. No part is longer than `longest`. */
export function wordDiff({ removed, added }: Pick<Edit, "removed" | "added">, longest = 3000): DiffPart[] {
  const [before, after] = [wordsOf(removed), wordsOf(added)];
  const changes = diffArrays(before, after, {
    comparator: (left, right) => left.trimEnd() === right.trimEnd(),
    maxEditLength: MOST_DIFFERENCES,
  }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return changes
    .filter(({ value }) => value.length > 0)
    .map(({ value, removed, added }, index): DiffPart => {
      if (removed || added) return { kind: removed ? "removed" : "added", text: shorten(value.join(""), longest) };
      return { kind: "same", text: abridge(value, index === 0, index === changes.length - 1 && index > 0) };
    });
}
