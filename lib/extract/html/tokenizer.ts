import { decodeHTMLAttribute } from "entities/decode";
import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { AttributeList } from "./attributes";
import { NameTable } from "./names";
import { type Tag, tagOf } from "./tags";

/** What stands between `<` and `>`. */
export interface TagToken {
  tag: Tag;
  attributes: AttributeList;
  form: "start" | "self-closing" | "end";
}

export interface TokenListener {
  tag(token: TagToken): void;
  /** With its entities as written. */
  text(text: string): void;
  cdata(text: string): void;
  /** Inside SVG or MathML, where no element holds raw text. */
  isInForeignContext(): boolean;
}

const NO_ATTRIBUTES = new AttributeList();
const NO_TAG = tagOf("html");
const MOST_ATTRIBUTES = 256;
const TAGS = new NameTable(tagOf);
const ATTRIBUTE_NAMES = new NameTable((name) => name);

/** Puts htmlparser2's pieces together into whole tags. */
class TagReader implements TokenizerCallbacks {
  private tag = NO_TAG;
  private attributes = NO_ATTRIBUTES;
  private attributeName = "";
  private attributeValue = "";
  /** The text that has yet to be passed on. Each stray `<` starts a new piece, and millions would fill the memory. */
  private textStart = 0;
  private textEnd = 0;

  constructor(
    private readonly html: string,
    private readonly listener: TokenListener,
  ) {}

  private flushText(): void {
    if (this.textEnd > this.textStart) this.listener.text(this.html.slice(this.textStart, this.textEnd));
    this.textStart = this.textEnd;
  }

  onopentagname(start: number, end: number): void {
    this.flushText();
    this.tag = TAGS.at(this.html, start, end);
    this.attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    if (this.attributes.size < MOST_ATTRIBUTES) this.attributeName = ATTRIBUTE_NAMES.at(this.html, start, end);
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

  onopentagend(): void {
    this.listener.tag({ tag: this.tag, attributes: this.attributes, form: "start" });
  }

  onselfclosingtag(): void {
    this.listener.tag({ tag: this.tag, attributes: this.attributes, form: "self-closing" });
  }

  onclosetag(start: number, end: number): void {
    this.flushText();
    this.listener.tag({ tag: TAGS.at(this.html, start, end), attributes: NO_ATTRIBUTES, form: "end" });
  }

  ontext(start: number, end: number): void {
    if (start < 0) return;
    if (start !== this.textEnd) {
      this.flushText();
      this.textStart = start;
    }
    this.textEnd = end;
  }

  oncdata(start: number, end: number, endOffset: number): void {
    this.flushText();
    this.listener.cdata(this.html.slice(start, end - endOffset));
  }

  isInForeignContext(): boolean {
    return this.listener.isInForeignContext();
  }

  onend(): void {
    this.flushText();
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
}

/** Entities are left to the listener, which lets the tokenizer skip through text. */
export function tokenize(html: string, isXml: boolean, listener: TokenListener): void {
  const options = { decodeEntities: false, recognizeSelfClosing: isXml };
  const tokenizer = new Tokenizer(options, new TagReader(html, listener));
  tokenizer.write(html);
  tokenizer.end();
}
