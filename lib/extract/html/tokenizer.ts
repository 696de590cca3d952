import { decodeHTMLAttribute } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { AttributeList } from "./attributes";
import { KnownTags, type TagToken } from "./known-tags";
import { NameTable } from "./names";
import { tagOf } from "./tags";

export interface TokenListener {
  /** Returns the place to read on from: `after`, or with `maySkip` any later one that starts a tag. */
  tag(token: TagToken, after: number, maySkip: boolean): number;
  /** With its entities as written. */
  text(text: string): void;
  cdata(text: string): void;
  /** Inside SVG or MathML, where no element holds raw text. */
  isInForeignContext(): boolean;
}

const LESS_THAN = 60;
const NO_ATTRIBUTES = new AttributeList();
const NO_TAG = tagOf("html");
const MOST_ATTRIBUTES = 256;
const TAGS = new NameTable(tagOf);
const ATTRIBUTE_NAMES = new NameTable((name) => name);

/** Puts htmlparser2's pieces together into whole tags. */
class TagReader implements TokenizerCallbacks {
  private readonly known: KnownTags;
  private tag = NO_TAG;
  private attributes = NO_ATTRIBUTES;
  private attributeName = "";
  private attributeValue = "";

  constructor(
    private readonly html: string,
    private readonly listener: TokenListener,
  ) {
    this.known = new KnownTags(html);
  }

  /** Passes on text and known tags, and leaves `place` at the first `<` that starts anything else. */
  skipKnown(place: Place): boolean {
    const { html, known, listener } = this;
    for (let at = html.indexOf("<", place.index); at >= 0; ) {
      const token = known.find(at);
      if (!token) {
        place.index = at;
        return true;
      }
      if (at > place.sectionStart) this.ontext(place.sectionStart, at);
      const next = listener.tag(token, known.end + 1, true);
      place.sectionStart = next;
      at = next < html.length && html.charCodeAt(next) === LESS_THAN ? next : html.indexOf("<", next);
    }
    place.index = html.length - 1;
    return false;
  }

  onopentagname(start: number, end: number): void {
    this.tag = TAGS.at(this.html, start, end);
    this.attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    this.attributeName = ATTRIBUTE_NAMES.at(this.html, start, end);
    this.attributeValue = "";
  }

  onattribdata(start: number, end: number): void {
    this.attributeValue += this.html.slice(start, end);
  }

  onattribend(): void {
    const { attributeName: name, attributeValue: value } = this;
    if (this.attributes === NO_ATTRIBUTES) this.attributes = new AttributeList();
    if (this.attributes.size >= MOST_ATTRIBUTES || this.attributes.has(name)) return;
    this.attributes.add(name, value.includes("&") ? decodeHTMLAttribute(value) : value);
  }

  onopentagend(end: number): void {
    this.finish({ tag: this.tag, attributes: this.attributes, form: "start" }, end);
  }

  onselfclosingtag(end: number): void {
    this.finish({ tag: this.tag, attributes: this.attributes, form: "self-closing" }, end);
  }

  onclosetag(start: number, end: number): void {
    this.finish({ tag: TAGS.at(this.html, start, end), attributes: NO_ATTRIBUTES, form: "end" }, end);
  }

  ontext(start: number, end: number): void {
    if (start >= 0) this.listener.text(this.html.slice(start, end));
  }

  oncdata(start: number, end: number, endOffset: number): void {
    this.listener.cdata(this.html.slice(start, end - endOffset));
  }

  isInForeignContext(): boolean {
    return this.listener.isInForeignContext();
  }

  onend(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  private finish(token: TagToken, end: number): void {
    this.known.learn(token, end);
    this.listener.tag(token, end + 1, false);
  }
}

interface Place {
  index: number;
  sectionStart: number;
}

interface Internals extends Place {
  buffer: string;
  cbs: TagReader;
  stateText(character: number): void;
}

const { stateText } = Tokenizer.prototype as unknown as Internals;

/** htmlparser2 goes one character at a time. These two of its methods take strides instead, to the same result. */
class StridingTokenizer extends Tokenizer {}
Object.assign(StridingTokenizer.prototype, {
  stateText(this: Internals): void {
    if (this.cbs.skipKnown(this)) stateText.call(this, LESS_THAN);
  },
  fastForwardTo(this: Internals, character: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(character), this.index + 1);
    this.index = found < 0 ? this.buffer.length - 1 : found;
    return found >= 0;
  },
});

/** Entities are left to the listener, which lets the tokenizer skip through text. Tests pass the library's own engine. */
export function tokenize(html: string, isXml: boolean, listener: TokenListener, Engine = StridingTokenizer): void {
  const tokenizer = new Engine({ decodeEntities: false, recognizeSelfClosing: isXml }, new TagReader(html, listener));
  tokenizer.write(html);
  tokenizer.end();
}
