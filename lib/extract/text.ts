import { shorten } from "../base/words";

/** Any white space but a lone plain space, and control characters. */
const UNTIDY = /[^ -~\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\uffff]| {2}/;

/** On one line, with single spaces and no control characters. */
export function tidy(text: string): string {
  const trimmed = text.trim();
  if (!UNTIDY.test(trimmed)) return trimmed;
  return trimmed
    .replace(/[^\P{Cc}\s]/gu, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

const scratch = Buffer.alloc(4096);

/** A slice of a page keeps the whole page in memory, and a copy does not. */
export function copyOf(text: string): string {
  return text.length * 3 > scratch.length
    ? Buffer.from(text).toString()
    : scratch.toString("utf8", 0, scratch.write(text));
}

/** Far more than is kept, even of a text that is mostly white space. */
export const LONGEST_TIDIED = 100_000;

/** Text from a page as it is stored: tidy, bounded and copied. Nothing when it is blank. */
export function keep(text: string | undefined, length: number): string | undefined {
  return (text && copyOf(shorten(tidy(text.slice(0, LONGEST_TIDIED)), length))) || undefined;
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
