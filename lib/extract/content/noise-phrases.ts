import { anyOf, type NoiseWords } from "./noise-words";

// Many small patterns over lower-case text: one that holds them all, and ignores case, takes half a second to compile.

/** "firm" is noise wherever it stands; the others depend on the words around them. */
export type PhraseKind = "firm" | "stamp" | "relative" | "moment" | "counter";

export interface Phrase {
  kind: PhraseKind;
  start: number;
  end: number;
}

export const LETTER = "a-zà-öø-ÿа-яё";
/** Words that a counter has in place of 0 and 1. */
export const NONE = "(?:no|one|nessun|un|keine|ein|aucun|sin|нет)(?= )";
const START = String.raw`(?<![${LETTER}\d])`;
const END = `(?![${LETTER}])`;
const NUMBER = String.raw`(?<![\d.,€$£])(?:\d{1,3}(?:[,.' ]\d\d\d)+|\d+(?:[.,]\d\d?)?)(?: ?(?:[km]|тыс\.?|млн|mil)${END})?`;
const MOST_DATE_PARTS = 5;

/** Takes a place in a text, and gives the place after what it matched there, or -1. */
type Step = (text: string, at: number) => number;

function word(source: string): Step {
  const pattern = new RegExp(` ?(?:${source})`, "y");
  return (text, at) => {
    pattern.lastIndex = at;
    return pattern.test(text) ? pattern.lastIndex : -1;
  };
}

function words(kind: keyof NoiseWords): Step {
  return word(anyOf(kind) + END);
}

function sequence(...steps: Step[]): Step {
  return (text, start) => {
    let at = start;
    for (const step of steps) if (at >= 0) at = step(text, at);
    return at;
  };
}

function longest(...steps: Step[]): Step {
  return (text, at) => {
    let end = -1;
    for (const step of steps) end = Math.max(end, step(text, at));
    return end;
  };
}

function optional(step: Step): Step {
  return (text, at) => Math.max(step(text, at), at);
}

const glue = words("glue");
const unit = words("units");
const recently = words("recently");
const counted = words("counted");
const number = word(NUMBER);
const month = words("months");
const weekday = words("weekdays");
/** A link's address may stand between a label and its value. */
const gap = word("[ :,]{0,3}(?:⟨[^⟩⟨]*⟩ )?");

const span = sequence(longest(word(String.raw`\d{1,3}`), words("amounts")), unit, word(String.raw`\.(?= )|(?<! )`));
const spans = sequence(longest(span, sequence(glue, span)), optional(sequence(word(",?"), span)));
const relative = longest(sequence(spans, words("agoAfter")), sequence(words("agoBefore"), spans));
const moment = sequence(
  recently,
  optional(sequence(word(",?"), optional(glue), word(String.raw`\d\d?:\d\d(?: ?[ap]m)?`))),
);

const comma = word("[.,]{0,2}");
const day = word(String.raw`\d\d?(?:st|nd|rd|th|er|º|\.)?(?!\d)`);
const year = sequence(comma, optional(glue), word(String.raw`(?:19|20)\d\d(?!\d)`));
const namedDate = longest(sequence(day, optional(glue), month), sequence(month, comma, day), sequence(month, year));
const date = sequence(
  optional(sequence(weekday, comma, optional(glue))),
  longest(sequence(namedDate, optional(year)), word(String.raw`\d{1,4}[-/.]\d\d?[-/.]\d{2,4}(?!\d)`)),
  optional(word(`(?:года|г)${END}`)),
);
const clock = sequence(
  word(String.raw`t?\d\d?[:h]\d\d(?::\d\d(?:[.,]\d+)?)?`),
  optional(word(`(?:[ap]\\.?m|uhr)${END}`)),
  optional(word(`(?:z|utc|gmt|[ce]es?t|[ecmp][sd]t|bst|msk)${END}`)),
  optional(word(String.raw`[+-]\d\d:?\d\d`)),
  optional(year),
);
const duration = sequence(
  word(String.raw`\d+(?:[.,]\d+)?`),
  word(`(?:[mµ]s|s|secs?|(?:milli)?seconds?|second[ie]s?|sekunden|segundos|мс|с|сек(?:унд[уы]?)?|queries)${END}`),
);
const timePart = sequence(word("[-.,]{0,2}"), optional(glue), optional(glue), longest(date, clock, duration, recently));
const counter = longest(
  sequence(longest(number, word(NONE)), counted),
  sequence(
    counted,
    longest(
      sequence(word(":"), number),
      word(String.raw`\d+(?= ?(?:$|[|·•]))`),
      sequence(word("\\("), number, word("\\)")),
    ),
  ),
);

/** A printed date, time or duration. Bare numbers are not one: "Built in 1890" and "Updated 3 chapters" are content. */
function printedTime(text: string, start: number): number {
  let end = timePart(text, start);
  for (let part = 1; end >= 0 && part < MOST_DATE_PARTS; part++) end = Math.max(end, timePart(text, end));
  return end;
}

const time = sequence(gap, longest(relative, printedTime));
const name = word(`[${LETTER}]{1,30}`);
const author = word("(?:by|da|von|par|por) ");
const when = longest(time, sequence(author, name, longest(time, sequence(name, time))));
/** A counter or a commit's hash. */
const revision = word(`[#r]?(?:(?=[a-f]*\\d)[\\da-f]{7,40}|\\d+(?![.,]\\d))(?![${LETTER}\\d])`);
const PHRASES: [PhraseKind, Step][] = [
  ["firm", sequence(words("lastUpdated"), when)],
  ["firm", sequence(words("viewed"), gap, number, words("times"))],
  ["stamp", sequence(words("stamped"), when)],
  ["stamp", sequence(words("posted"), gap, longest(relative, moment))],
  ["stamp", sequence(words("timed"), gap, optional(glue), duration, optional(printedTime))],
  ["stamp", sequence(words("revision"), gap, revision, optional(printedTime))],
  ["firm", sequence(words("visitor"), number)],
  ["relative", relative],
  ["moment", moment],
  ["counter", counter],
];
const WORD_START = new RegExp(`${START}[${LETTER}\\d]`, "g");

/** The phrases that may be noise and start between two places in a lower-case text, none overlapping another. */
export function findPhrases(text: string, from: number, to: number): Phrase[] {
  const phrases: Phrase[] = [];
  WORD_START.lastIndex = from;
  for (let found = WORD_START.exec(text); found && found.index < to; found = WORD_START.exec(text)) {
    for (const [kind, step] of PHRASES) {
      const end = step(text, found.index);
      if (end < 0) continue;
      phrases.push({ kind, start: found.index, end });
      WORD_START.lastIndex = end;
      break;
    }
  }
  return phrases;
}
