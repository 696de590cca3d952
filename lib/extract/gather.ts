import type { Allowance } from "./allowance";
import { Blocks } from "./content/blocks";
import { Layout } from "./content/layout";
import { Traits } from "./content/traits";
import type { Attributes } from "./html/attributes";
import { Markup } from "./html/markup";
import type { Source } from "./html/source";
import { isStreamed, withSegmentsInPlace } from "./html/streamed";
import { type Element, type Visitor, walkHtml } from "./html/walk";
import { EntryDates } from "./metadata/entry-dates";
import { Microdata } from "./metadata/microdata";
import type { ReadOptions } from "./types";

/** Longer white space is padding, which uses up no allowance. */
const LONGEST_BLANK = 4096;

/** Everything that the one pass over the markup gathers. Past the allowance, only links, robots tags and a hash. */
class Gathered implements Visitor {
  readonly microdata = new Microdata();
  readonly entryDates = new EntryDates();
  readonly layout = new Layout();

  constructor(
    readonly markup: Markup,
    readonly blocks: Blocks,
    readonly traits: Traits,
    private readonly allowance: Allowance,
  ) {}

  root(name: string, attributes: Attributes): void {
    this.blocks.root(name, attributes);
    this.markup.language ||= attributes.get("lang") ?? attributes.get("xml:lang");
    this.microdata.root(attributes);
    this.traits.root(name, attributes);
  }

  open(element: Element): void {
    const { size } = element.attributes;
    const hasRoom = this.take(1 + size, 0);
    this.markup.open(element, hasRoom);
    this.blocks.open(element);
    if (!hasRoom) return;
    const { region } = this.blocks;
    this.layout.enter(element);
    this.traits.open(element, region);
    if (size > 0) this.microdata.open(element, region.isAside);
    this.entryDates.open(element, region);
  }

  close(element: Element): void {
    this.markup.close(element);
    this.blocks.close(element);
    this.microdata.close(element);
    this.entryDates.close(element);
    this.traits.close(element);
  }

  text(written: string, parent: Element | undefined): void {
    const text = written.length > LONGEST_BLANK && written.trim() === "" ? " " : written;
    this.traits.text(text, parent);
    if (parent?.tag.hidesText) {
      this.markup.hiddenText(text, parent);
      return;
    }
    this.take(1, text.length);
    this.markup.text(text);
    this.blocks.text(text);
    this.microdata.text(text);
    this.entryDates.text(text);
  }

  private take(parts: number, characters: number): boolean {
    const hasRoom = this.allowance.take(parts, characters);
    if (!hasRoom) this.blocks.startRemainder();
    return hasRoom;
  }
}

export function gather(
  url: string,
  source: Source,
  isXml: boolean,
  options: ReadOptions,
  allowance: Allowance,
): Gathered {
  const streamed = isStreamed(source);
  const markup = new Markup(allowance, streamed, options.isSignedIn);
  const gathered = new Gathered(markup, new Blocks(options.selectors), new Traits(url), allowance);
  walkHtml(streamed ? withSegmentsInPlace(source) : source, isXml, gathered);
  return gathered;
}
