import type { Region } from "../content/regions";
import type { Element } from "../html/walk";

type Kind = "published" | "modified";

interface MarkedDate {
  kind: Kind;
  text: string;
  region: Region;
  /** The article or hAtom entry that it stands in. */
  entry: Element | undefined;
}

const ENTRY = /(?:^|\s)h-?entry(?:$|\s)/;
const PUBLISHED = /(?:^|\s)(?:(?:dt-)?published|(?:entry|post|article|pub|publish(?:ed)?)[-_]{0,2}date)(?:$|\s)/i;
const MODIFIED = /(?:^|\s)(?:dt-)?updated(?:$|\s)/;
/** Around a `time` element, these say that it dates the text, and not something that the text is about. */
const BYLINE =
  /byline|dateline|posted|publi(?:sh|cation)|(?:entry|post|article|story|news)[-_]{0,2}(?:meta|date|time|info|header)/i;
const BYLINE_LEVELS = 4;
const MOST_DATES = 200;
const LONGEST = 80;
const SHORTEST_MARK = "pubdate".length;

function entryAround(element: Element | undefined): Element | undefined {
  let entry = element;
  while (entry && entry.name !== "article" && !ENTRY.test(entry.attributes.get("class") ?? "")) entry = entry.parent;
  return entry;
}

function isInByline(time: Element): boolean {
  let around: Element | undefined = time;
  for (let level = 0; around && level < BYLINE_LEVELS; level++, around = around.parent) {
    const names = around.attributes.get("class") ?? "";
    if (/event|updat|modif/i.test(names)) return false;
    if (around.name === "article") return false;
    if (BYLINE.test(names)) return true;
  }
  return false;
}

function kindOf(element: Element): Kind | undefined {
  const { name, attributes } = element;
  const names = attributes.get("class") ?? "";
  const isPublished = name === "time" && (attributes.has("pubdate") || isInByline(element));
  // hAtom requires `updated`, so themes add it to the day of publication, also on posts that were edited since.
  if (isPublished || PUBLISHED.test(names)) return "published";
  return MODIFIED.test(names) ? "modified" : undefined;
}

/** Reads the dates that a page's markup gives to its own entry: hAtom's classes, and `time` elements in a byline. */
export class EntryDates {
  private readonly dates: MarkedDate[] = [];
  private readonly entriesWithTitle = new Set<Element | undefined>();
  private capture: { element: Element; date: MarkedDate } | undefined;

  open(element: Element, region: Region): void {
    const { name, attributes } = element;
    if (name === "h1" && this.entriesWithTitle.size < MOST_DATES) this.entriesWithTitle.add(entryAround(element));
    const names = attributes.get("class") ?? "";
    const mayBeMarked = name === "time" || (names.length >= SHORTEST_MARK && /date|published/i.test(names));
    const kind = mayBeMarked && this.dates.length < MOST_DATES ? kindOf(element) : undefined;
    if (!kind) return;
    const value = attributes.get("datetime") ?? attributes.get("content") ?? attributes.get("title");
    const date = { kind, text: value ?? "", region, entry: entryAround(element) };
    this.dates.push(date);
    // Text counts only inside an entry: elsewhere the class may mean anything.
    this.capture = value === undefined && date.entry ? { element, date } : undefined;
  }

  text(text: string): void {
    if (this.capture && this.capture.date.text.length < LONGEST) this.capture.date.text += text;
  }

  close(element: Element): void {
    if (this.capture?.element === element) this.capture = undefined;
  }

  /** Ask once the page has been read. A list of entries has no date of its own. */
  own(kind: Kind): string[] {
    const shown = this.dates.filter(({ region }) => !region.isLeftOut());
    const entries = new Set(shown.map(({ entry }) => entry));
    const titled = [...entries].filter((entry) => this.entriesWithTitle.has(entry));
    const candidates = entries.size === 1 ? [...entries] : titled;
    if (candidates.length !== 1) return [];
    const texts = shown
      .filter((date) => date.entry === candidates[0] && date.kind === kind)
      .map(({ text }) => text.trim());
    const isList = candidates[0] === undefined && new Set(texts.filter(Boolean)).size > 1;
    return isList ? [] : texts;
  }
}
