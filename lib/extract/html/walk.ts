import { decodeHTML } from "entities/decode";
import { copyOf } from "../text";
import type { Attributes } from "./attributes";
import type { Source } from "./source";
import type { TagToken } from "./tag-reader";
import { isTablePart, type Tag } from "./tags";
import { type TokenListener, tokenize } from "./tokenizer";

export interface Element {
  token: TagToken;
  tag: Tag;
  name: string;
  attributes: Attributes;
  parent: Element | undefined;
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
  isInert: boolean;
  parent: OpenElement | undefined;
  /** The next open element of this name, further out. */
  outerOfSameName: OpenElement | undefined;
  /** The depths of the nearest table part or template, and of the nearest block, counting itself. */
  barrier: number;
  block: number;
}

/** Browsers flatten deeper markup too. */
const DEEPEST = 1024;
const LONGEST_CHAINED = 32;

function decodeText(text: string): string {
  // Decoding leaves a chain of small strings, which for a long text is many times the size of its copy.
  return text.length > LONGEST_CHAINED ? copyOf(decodeHTML(text)) : decodeHTML(text);
}

/** Turns tokens into balanced elements, mending markup much as a browser does, in constant time for each token. */
class Walker implements TokenListener {
  private readonly innermost = new Map<string, OpenElement | undefined>();
  private top: OpenElement | undefined;
  private inHead = true;
  private templates = 0;

  constructor(
    private readonly isXml: boolean,
    private readonly visitor: Visitor,
  ) {}

  tag(token: TagToken): void {
    if (token.form === "end") this.end(token.tag);
    else this.start(token);
  }

  text(text: string): void {
    if (this.templates > 0) return;
    const { top } = this;
    if (this.inHead && !top && text.trim() !== "") this.inHead = false;
    const isEncoded = top?.name !== "script" && top?.name !== "style" && text.includes("&");
    this.visitor.text(isEncoded ? decodeText(text) : text, top);
  }

  cdata(text: string): void {
    if (this.isXml && this.templates === 0) this.visitor.text(text, this.top);
  }

  isInForeignContext(): boolean {
    return this.top?.isForeign === true;
  }

  closeAll(): void {
    while (this.top) this.closeThrough(this.top);
  }

  private end(tag: Tag): void {
    const { top } = this;
    if (!top) return;
    // Any heading's end tag closes any heading.
    const isTop = tag.name === top.name || (tag.isHeading && top.tag.isHeading);
    const element = isTop ? top : this.innermost.get(tag.name);
    if (element && (isTop || element.depth >= this.reachOfEndTag(tag, top))) this.closeThrough(element);
  }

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

  private start(token: TagToken): void {
    const { tag, attributes } = token;
    const selfClosing = token.form === "self-closing";
    const { name } = tag;
    // A declared shadow root is shown; any other template is not.
    const isInert = name === "template" && !attributes.has("shadowrootmode") && !attributes.has("shadowroot");
    if (name === "html" || name === "head" || name === "body") {
      if (this.templates > 0 || name === "head") return;
      if (name === "body" && this.inHead) {
        this.closeAll();
        this.inHead = false;
      }
      this.visitor.root(name, attributes);
      return;
    }
    // Nothing inside the head's own noscript or template ends it.
    if (!tag.fitsHead && !this.top) this.inHead = false;
    this.closeImplied(tag);

    const parent = this.top;
    const depth = (parent?.depth ?? 0) + 1;
    const element: OpenElement = {
      token,
      tag,
      name,
      attributes,
      parent,
      depth,
      isInert,
      inHead: this.inHead,
      isForeign: name === "svg" || name === "math" || parent?.isForeign === true,
      outerOfSameName: this.innermost.get(name),
      barrier: tag.isBarrier ? depth : (parent?.barrier ?? 0),
      block: tag.isBlock || tag.isBarrier ? depth : (parent?.block ?? 0),
    };
    this.innermost.set(name, element);
    this.top = element;
    if (isInert) this.templates++;
    if (this.templates === 0) this.visitor.open(element);

    const tooDeep = depth > DEEPEST && !(tag.hidesText || name === "template");
    if (tag.isVoid || tooDeep || depth > 2 * DEEPEST || (selfClosing && (this.isXml || element.isForeign))) {
      this.closeThrough(element);
    }
  }

  private closeThrough(outermost: OpenElement): void {
    for (let element = this.top; element && element.depth >= outermost.depth; element = this.top) {
      this.top = element.parent;
      // Deleting is slow, and pays only on a page with endless names.
      if (element.outerOfSameName || this.innermost.size < DEEPEST)
        this.innermost.set(element.name, element.outerOfSameName);
      else this.innermost.delete(element.name);
      if (this.templates === 0) this.visitor.close(element);
      if (element.isInert) this.templates--;
    }
  }
}

/** Visits a page's elements and text in one pass. Comments and the contents of inert templates are left out. */
export function walkHtml(source: Source, isXml: boolean, visitor: Visitor): void {
  const walker = new Walker(isXml, visitor);
  tokenize(source, isXml, walker);
  walker.closeAll();
}
