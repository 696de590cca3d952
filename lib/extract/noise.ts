import { anyOf } from "./noise-words";

// Without the u flag, which makes patterns that ignore case many times slower to compile and to run.
const LETTER = "a-zà-öø-ÿа-яё";
const START = String.raw`(?<![${LETTER}\d])`;
const END = String.raw`(?![${LETTER}\d])`;
/** A link's address may stand between a label and its value. */
const GAP = "[ :,]{0,3}(?:⟨[^⟩]{1,300}⟩ )?";

const SPAN = String.raw`(?:\d{1,3}|${anyOf("amounts")}) ?${anyOf("units")}\.?`;
const SPANS = `(?:${anyOf("glue")} )?${SPAN}(?:,? ${SPAN})?`;
const RELATIVE = `${SPANS} ${anyOf("agoAfter")}|${anyOf("agoBefore")} ${SPANS}`;
const NUMBER = String.raw`(?<![\d.,€$£])(?:\d{1,3}(?:[,.' ]\d{3}){1,3}|\d{1,12}(?:[.,]\d\d?)?)(?: ?(?:[km]|тыс\.?|млн|mil))?`;
const NONE = "no|one|nessun|un|keine|ein|aucun|sin|нет";

/** One word or number of a printed date, time or duration. */
const DATE_PART = [
  String.raw`\d{1,10}(?:[-/.:,th]\d{1,9}){0,7}(?:st|nd|rd|th|er|z|º)?(?: ?[+-]\d\d:?\d\d)?(?: ?(?:ms|s|мс|с|[ap]\.?m|queries|${anyOf("units")}))?`,
  anyOf("months"),
  anyOf("weekdays"),
  anyOf("recently"),
  "utc|gmt|[ce]es?t|[ecmp][sd]t|bst|msk|uhr|г|года|milliseconds",
].join("|");
const DATE = `(?:(?:${anyOf("glue")} ){0,2}(?:${DATE_PART})${END}[-., ]{0,3}){1,9}`;

/** A year, a time of day, a day of a month or a duration: "Built in 1890" and "Updated 3 chapters" have none. */
const TELLS_TIME = new RegExp(
  String.raw`\d[-/.:,]\d|\d ?(?:ms|s|sec|seconds?|мс|milliseconds)${END}|${START}(?:${anyOf("recently")}|${anyOf("months")}|${anyOf("weekdays")})${END}`,
  "i",
);

const PHRASE = new RegExp(
  `${START}(?:${[
    `(?:(?<firm>${anyOf("lastUpdated")})|(?<stamp>${anyOf("stamped")}))${GAP}(?:${RELATIVE}|(?<date>${DATE}))`,
    RELATIVE,
    `(?<moment>${anyOf("recently")})(?:,? (?:${anyOf("glue")} )?\\d\\d?:\\d\\d(?: ?[ap]m)?)?`,
    `(?<viewed>${anyOf("viewed")})${GAP}${NUMBER} ${anyOf("times")}`,
    `(?<counter>(?:${NUMBER}|${NONE}) ?${anyOf("counted")}|${anyOf("counted")}(?: ?: ?| \\(| )${NUMBER}\\)?)`,
  ].join("|")})(?:${END}|(?<=[-., ]))`,
  "gi",
);

/** Every phrase has one of these, and they are far cheaper to look for. */
const DIGIT = /\d/;
const LONGEST_WORDED = 120;
const CLUE = new RegExp(
  (["agoAfter", "agoBefore", "recently", "lastUpdated", "stamped", "counted", "viewed"] as const).map(anyOf).join("|"),
  "i",
);
const ABOUT_THE_PAGE = new RegExp(
  `^(?:${anyOf("stamped")} (?:by|da|von|par|por|in)|by|${anyOf("thisPage")}(?: (?:was|has|has been|is|è stat[oa]|wurde|a été|fue|была?))?$)`,
  "i",
);
const LABEL = new RegExp(`^(?:${anyOf("lastUpdated")}|${anyOf("stamped")}|${anyOf("counted")})(?: on)? ?:?$`, "i");
const WORD = new RegExp(`[${LETTER}]{2,}`, "gi");
const CONTEXT = 80;

/** The words around a phrase, up to the nearest separator or the end of the sentence. */
function surroundings(line: string, start: number, end: number): { before: string; after: string; hasStop: boolean } {
  const bare = (text: string): string => text.replace(/^[^⟨]*⟩|⟨[^⟩]*⟩?/g, "");
  const before =
    bare(line.slice(Math.max(0, start - CONTEXT), start))
      .split(/[.!?] |[|·•—–(]| - /)
      .at(-1) ?? "";
  const [, after = "", stop] =
    /^(.*?)(?:([.!?])(?: |$)|[|·•—–)]| - |$)/.exec(bare(line.slice(end, end + CONTEXT))) ?? [];
  return { before: before.trim(), after, hasStop: stop !== undefined };
}

function countWords(text: string): number {
  return text.match(WORD)?.length ?? 0;
}

/** The same words inside a sentence ("The mill closed 20 years ago.") are content. */
function isNoise(line: string, match: RegExpExecArray): boolean {
  const { firm, stamp, date, moment, viewed, counter } = match.groups ?? {};
  if (firm || viewed) return true;
  if (date && !TELLS_TIME.test(date)) return false;
  const phrase = match[0].replace(/[-., ]+$/, "");
  const { before, after, hasStop } = surroundings(line, match.index, match.index + phrase.length);
  if (ABOUT_THE_PAGE.test(before) && !moment) return true;
  const others = [before, after].map((text) => countWords(text.replace(PHRASE, ""))).reduce((a, b) => a + b);
  // "Open today" and "Room with 2 views" are content; "Ann Lee 3 hours ago" is not.
  if (moment) return others === 0;
  if (stamp && before === "") return true;
  if (counter && /(?:^| )\p{Ll}+$/u.test(before.replace(PHRASE, "").trim())) return false;
  return others < (hasStop ? 2 : 6);
}

/** A line without its relative times, counters and "last updated" stamps. */
export function maskNoise(line: string): string {
  if ((line.length > LONGEST_WORDED && !DIGIT.test(line)) || !CLUE.test(line)) return line;
  let masked = "";
  let done = 0;
  for (const match of line.matchAll(PHRASE)) {
    if (isInsideAddress(line, match.index) || !isNoise(line, match)) continue;
    masked += line.slice(done, match.index);
    done = match.index + match[0].replace(/[-., ]+$/, "").length;
  }
  return masked + line.slice(done);
}

function isInsideAddress(line: string, index: number): boolean {
  return /^[^ ⟨]*⟩/.test(line.slice(index, index + 2048));
}

/** Whether a line is only the label of a stamp or counter, whose value may be in the next block. */
export function isNoiseLabel(line: string): boolean {
  return line.length <= 40 && LABEL.test(line);
}
