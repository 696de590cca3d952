import { findPhrases, LETTER, NONE, type Phrase } from "./noise-phrases";
import { anyOf } from "./noise-words";

const CLUE_WORDS = [
  "agoAfter",
  "agoBefore",
  "recently",
  "lastUpdated",
  "stamped",
  "counted",
  "viewed",
  "visitor",
  "timed",
  "revision",
] as const;
/** Every phrase has one of these words, which are far cheaper to look for than the phrases. */
const CLUE = new RegExp(`(?:^|[^${LETTER}])(?:${CLUE_WORDS.map(anyOf).join("|")})(?![${LETTER}])`);
/** The far fewer words of which a phrase with no digit has one. */
const CLUE_WITHOUT_DIGIT = new RegExp(
  `(?:^|[^${LETTER}])(?:${anyOf("agoAfter")}|${anyOf("agoBefore")}|${anyOf("recently")}|${NONE})(?![${LETTER}])`,
);
const ADDRESS_OR_DIGIT = /⟨[^⟩⟨]*⟩|\d/g;
/** How far a phrase's clue can be from its number. */
const REACH = 45;
const CONTEXT = 80;
/** Bounds the work on a line that is nothing but such phrases. */
const MOST_STRETCHES = 200;

const ABOUT_THE_PAGE = new RegExp(
  `^(?:(?:(?:${anyOf("stamped")}|${anyOf("posted")}) (?:by|da|von|par|por|in|under)|by) |${anyOf("thisPage")}(?: (?:was|has|has been|è stat[oa]|wurde|a été|fue|была?))?$)`,
);
const LABEL = new RegExp(`^(?:${anyOf("lastUpdated")}|${anyOf("stamped")}|${anyOf("counted")})(?: on)? ?:?$`);
const AGES = new RegExp(`[\\d ]${anyOf("ages")}(?![${LETTER}])`);
const WORD = new RegExp(`[${LETTER}]{2,}`, "g");

/** Of the same length, so that places in one are places in the other. */
function lowerCase(text: string): string {
  const lower = text.toLowerCase();
  return lower.length === text.length ? lower : text.replaceAll("İ", "i").toLowerCase();
}

/** Where a line has a clue. A long one is searched only at its ends and around its numbers. */
function stretchesWithClues(line: string, hasDigit: boolean): [from: number, to: number][] {
  if (line.length <= 3 * REACH) {
    const lower = line.toLowerCase();
    return (hasDigit || CLUE_WITHOUT_DIGIT.test(lower)) && CLUE.test(lower) ? [[0, line.length]] : [];
  }
  const stretches: [number, number][] = [];
  function look(at: number): void {
    const from = Math.max(0, at - REACH);
    if (CLUE.test(line.slice(from, at + REACH).toLowerCase())) stretches.push([from, at + REACH]);
  }
  look(0);
  let next = 0;
  ADDRESS_OR_DIGIT.lastIndex = 0;
  for (let found = hasDigit && ADDRESS_OR_DIGIT.exec(line); found; found = ADDRESS_OR_DIGIT.exec(line)) {
    if (found[0].length > 1 || found.index < next) continue;
    look(found.index);
    next = found.index + REACH / 4;
    if (stretches.length >= MOST_STRETCHES) break;
  }
  look(line.length);
  return stretches;
}

/** The words around a phrase, up to the nearest separator or the end of the sentence. */
function surroundings(text: string, { start, end }: Phrase): { before: string; after: string; hasStop: boolean } {
  const bare = (part: string): string => part.replace(/^[^⟨ ]*⟩|⟨[^⟩]*⟩?/g, "");
  const before = bare(text.slice(Math.max(0, start - CONTEXT), start)).split(/[.!?] |[|·•—–(]| - /);
  const [, after = "", stop] =
    /^(.*?)(?:([.!?])(?: |$)|[|·•—–)]| - |$)/.exec(bare(text.slice(end, end + CONTEXT))) ?? [];
  return { before: before.at(-1)?.trim() ?? "", after, hasStop: stop !== undefined };
}

/** The same words inside a sentence ("The mill closed 20 years ago.") are content. `rest` has every phrase blanked. */
function isNoise(rest: string, phrase: Phrase, words: string): boolean {
  const { kind, start } = phrase;
  const isInAddress = /^[^ ⟨]*⟩/.test(rest.slice(phrase.end, start + 2048));
  if (isInAddress || kind === "firm") return !isInAddress;
  // Nobody writes "3 hours ago" into a page that is meant to last.
  if (kind === "relative" && !AGES.test(words)) return true;
  const { before, after, hasStop } = surroundings(rest, phrase);
  if (ABOUT_THE_PAGE.test(before.toLowerCase())) return true;
  const others = `${before} ${after}`.toLowerCase().match(WORD)?.length ?? 0;
  // "Open today" and "Room with 2 views" are content; "Ann Lee 3 hours ago" is not.
  if (kind === "moment") return others === 0 && rest.length <= 3 * REACH && rest[phrase.end] !== "(";
  if (kind === "stamp" && before === "") return true;
  if (kind === "counter" && /(?:^| )\p{Ll}+$/u.test(before)) return false;
  return others < (hasStop ? 2 : 6);
}

function replacePhrases(line: string, phrases: Phrase[], filler: string): string {
  let replaced = "";
  let done = 0;
  for (const { start, end } of phrases) {
    replaced += line.slice(done, start) + filler.repeat(end - start);
    done = end;
  }
  return replaced + line.slice(done);
}

/** A line without its relative times, counters and "last updated" stamps. Knowing that it has no digit, addresses aside, spares work. */
export function maskNoise(line: string, hasDigit = true): string {
  const stretches = stretchesWithClues(line, hasDigit);
  if (stretches.length === 0) return line;
  const lower = lowerCase(line);
  const phrases: Phrase[] = [];
  let searched = 0;
  for (const [from, to] of stretches) {
    phrases.push(...findPhrases(lower, Math.max(from, searched), to));
    searched = Math.max(to, phrases.at(-1)?.end ?? 0);
  }
  const rest = replacePhrases(line, phrases, " ");
  const noise = phrases.filter((phrase) => isNoise(rest, phrase, lower.slice(phrase.start, phrase.end)));
  return replacePhrases(line, noise, "");
}

/** Whether a line is only the label of a stamp or counter, whose value may be in the next block. */
export function isNoiseLabel(line: string): boolean {
  return line.length <= REACH && LABEL.test(line.toLowerCase());
}
