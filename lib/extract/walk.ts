import { decodeHTML, decodeHTMLAttribute } from "entities/decode";
import type { TokenizerCallbacks } from "htmlparser2";
import { AttributeList, type Attributes } from "./attributes";
import { NameTable } from "./names";
import { isTablePart, type Tag, tagOf } from "./tags";
import { tokenize } from "./tokenizer";

export interface Element {
  tag: Tag;
  name: string;
  attributes: Attributes;
  /** 1 for a child of the head or the body. */
  depth: number;
  inHead: boolean;
  /** Inside SVG or MathML, where `title` is not the page's. */
  isForeign: boolean;
}

export interface Visitor {
  /** The attributes of `html` or `body`, which are never opened or closed: both are always there. */
  root(name: string, attributes: Attributes): void;
  open(element: Element): void;
  /** Called for every opened element, innermost first. */
  close(element: Element): void;
  text(text: string, parent: Element | undefined): void;
}

interface OpenElement extends Element {
  /** The next open element of this name, further out. */
  namesake: OpenElement | undefined;
  /** The depths of the nearest table part or template, and of the nearest block, counting itself. */
  barrier: number;
  block: number;
}

const NO_ATTRIBUTES = new AttributeList();
/** Browsers flatten deeper markup too. */
const DEEPEST = 1024;
const MOST_ATTRIBUTES = 256;
const TAGS = new NameTable(tagOf);
const ATTRIBUTE_NAMES = new NameTable((name) => name);

/** Turns tokens into balanced elements, mending markup much as a browser does, in constant time for each token. */
class Walker implements TokenizerCallbacks {
  private readonly stack: OpenElement[] = [];
  private readonly innermost = new Map<string, OpenElement | undefined>();
  private top: OpenElement | undefined;
  private inHead = true;
  private templates = 0;
  private tag = tagOf("html");
  private attributes: AttributeList | undefined;
  private attributeName = "";
  private attributeValue = "";

  constructor(
    private readonly html: string,
    private readonly isXml: boolean,
    private readonly visitor: Visitor,
  ) {}

  onopentagname(start: number, end: number): void {
    this.tag = TAGS.at(this.html, start, end);
    this.attributes = undefined;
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
    this.attributes ??= new AttributeList();
    if (this.attributes.size >= MOST_ATTRIBUTES || this.attributes.has(name)) return;
    this.attributes.add(name, value.includes("&") ? decodeHTMLAttribute(value) : value);
  }

  onopentagend(): void {
    this.start(false);
  }

  onselfclosingtag(): void {
    this.start(true);
  }

  onclosetag(start: number, end: number): void {
    const tag = TAGS.at(this.html, start, end);
    const { top } = this;
    if (!top) return;
    // Any heading's end tag closes any heading.
    const element = tag.isHeading && top.tag.isHeading ? top : this.innermost.get(tag.name);
    if (element && (element === top || element.depth >= this.reachOfEndTag(tag, top))) this.closeThrough(element);
  }

  ontext(start: number, end: number): void {
    if (this.templates > 0 || start < 0) return;
    const { top } = this;
    const text = this.html.slice(start, end);
    if (this.inHead && !top && text.trim() !== "") this.inHead = false;
    const isEncoded = text.includes("&") && top?.name !== "script" && top?.name !== "style";
    this.visitor.text(isEncoded ? decodeHTML(text) : text, top);
  }

  oncdata(start: number, end: number, endOffset: number): void {
    if (this.isXml && this.templates === 0) this.visitor.text(this.html.slice(start, end - endOffset), this.top);
  }

  onend(): void {
    if (this.stack[0]) this.closeThrough(this.stack[0]);
  }

  isInForeignContext(): boolean {
    return this.top?.isForeign === true;
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}

  /** The least depth at which an end tag can close an element. */
  private reachOfEndTag({ name, isBlock }: Tag, top: OpenElement): number {
    if (name === "template" || name === "noscript") return 0;
    if (name === "table" || isTablePart(name)) return Math.max(this.depthOf("table"), this.depthOf("template"));
    return isBlock || name === "a" || name === "button" || name === "svg" ? top.barrier : top.block;
  }

  private depthOf(name: string): number {
    return this.innermost.get(name)?.depth ?? 0;
  }

  /** The least depth at which a start tag implies an element's end. */
  private reachOfStartTag({ name }: Tag, top: OpenElement): number {
    if (isTablePart(name)) return Math.max(this.depthOf("table"), this.depthOf("template"));
    if (name === "li") return Math.max(top.barrier, this.depthOf("ul"), this.depthOf("ol"), this.depthOf("menu"));
    return name === "dd" || name === "dt" ? Math.max(top.barrier, this.depthOf("dl")) : top.block;
  }

  private closeImplied(tag: Tag): void {
    if (tag.endsParagraph) {
      while (this.top?.isForeign && this.depthOf("foreignobject") === 0) this.closeThrough(this.top);
      const paragraph = this.innermost.get("p");
      if (paragraph && this.top && paragraph.depth > this.top.barrier) this.closeThrough(paragraph);
      if (tag.isHeading && this.top?.tag.isHeading) this.closeThrough(this.top);
    }
    for (const name of tag.closes) {
      const element = this.innermost.get(name);
      if (element && this.top && element.depth >= this.reachOfStartTag(tag, this.top)) this.closeThrough(element);
    }
  }

  private start(selfClosing: boolean): void {
    const { tag } = this;
    const { name } = tag;
    const attributes = this.attributes ?? NO_ATTRIBUTES;
    if (name === "html" || name === "head" || name === "body") {
      if (this.templates > 0 || name === "head") return;
      if (name === "body" && this.inHead) {
        this.onend();
        this.inHead = false;
      }
      this.visitor.root(name, attributes);
      return;
    }
    // Nothing inside the head's own noscript or template ends it.
    if (!tag.fitsHead && !this.top) this.inHead = false;
    this.closeImplied(tag);

    const parent = this.top;
    const depth = this.stack.length + 1;
    const element: OpenElement = {
      tag,
      name,
      attributes,
      depth,
      inHead: this.inHead,
      isForeign: name === "svg" || name === "math" || parent?.isForeign === true,
      namesake: this.innermost.get(name),
      barrier: tag.isBarrier ? depth : (parent?.barrier ?? 0),
      block: tag.isBlock || tag.isBarrier ? depth : (parent?.block ?? 0),
    };
    this.stack.push(element);
    this.innermost.set(name, element);
    this.top = element;
    if (name === "template") this.templates++;
    if (this.templates === 0) this.visitor.open(element);

    const tooDeep = depth > DEEPEST && !(tag.hidesText || name === "template");
    if (tag.isVoid || tooDeep || depth > 2 * DEEPEST || (selfClosing && (this.isXml || element.isForeign))) {
      this.closeThrough(element);
    }
  }

  private closeThrough(outermost: OpenElement): void {
    for (let element = this.top; element && element.depth >= outermost.depth; element = this.top) {
      this.stack.pop();
      this.top = this.stack.at(-1);
      this.innermost.set(element.name, element.namesake);
      if (this.templates === 0) this.visitor.close(element);
      if (element.name === "template") this.templates--;
    }
  }
}

/** Visits a page's elements and text in one pass. Comments and the contents of templates are left out. */
export function walkHtml(html: string, isXml: boolean, visitor: Visitor): void {
  tokenize(html, isXml, new Walker(html, isXml, visitor));
}
