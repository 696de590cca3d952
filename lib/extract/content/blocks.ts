import { withoutNoise } from "../addresses";
import type { Attributes } from "../html/attributes";
import { Selection } from "../html/selection";
import type { Element } from "../html/walk";
import { imageRole, imageSource, isImageFile, largestSource, lazySource } from "../media/images";
import type { Declaration } from "../media/videos";
import type { Selectors } from "../types";
import { isModifiedTime, Region, regionKind, type Surroundings } from "./regions";
import { Remainder } from "./remainder";

/** An address as written, and where it stands in its block's text. */
export interface Reference {
  kind: "link" | "image" | "asset" | "embed";
  href: string;
  at: number;
  /** The image file that a thumbnail links to. */
  fullSize?: string;
}

/** A run of text between two block-level tags, as written. */
export interface Block {
  index: number;
  region: Region;
  /** The name of the heading that it is in. */
  heading: string | undefined;
  text: string;
  /** The part of the text that is outside links. */
  plainText: string;
  /** How much of the text is labels, options, buttons and captions. */
  labelLength: number;
  /** It starts inside a link, as the parts of a card do. */
  inLink: boolean;
  references: Reference[];
  video?: Declaration;
  /** For a heading that opens a box, the index of the first block after that box. */
  boxEnd?: number;
}

/** The blocks inside one element, by index: from `start` up to `end`. */
export interface Box {
  start: number;
  end: number;
}

/** What holds inside an element. */
interface Context extends Surroundings {
  heading: string | undefined;
  /** The depth of the element that set this up, if that is a section. */
  sectionDepth?: number;
  /** The address of the link that it is in. */
  link: string | undefined;
  inLabel: boolean;
  isHidden: boolean;
  video?: Declaration;
}

const ANCHOR_SIGN = /^(?:[\s¶§#∞🔗⚓\u200b\p{Co}]|\ufe0f)*$/u;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

function isWordCharacter(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (code >= 0x80) return WORD_CHARACTER.test(text.charAt(at));
  return (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
}

/** Cuts a page into blocks, each knowing the region that it stands in. */
export class Blocks {
  readonly all: Block[] = [];
  /** Every element of two blocks or more, inner ones first. */
  readonly boxes: Box[] = [];
  /** Once there is one, all further text and addresses go to it. */
  remainder: Remainder | undefined;
  private context: Context = {
    region: new Region("body"),
    inCode: false,
    inSection: false,
    sectionDepth: undefined,
    titleDepth: undefined,
    heading: undefined,
    link: undefined,
    inLabel: false,
    isHidden: false,
    video: undefined,
  };
  private readonly outer: Context[] = [];
  /** For each open element, the index of its first block. */
  private readonly starts: number[] = [];
  private block: Block | undefined;
  private lastText = "";
  private tagsSinceText = 0;
  private pictureSource: string | undefined;
  private hasMainHeading = false;
  private readonly selection: Selection | undefined;

  constructor(selectors: Selectors) {
    if (selectors.content !== "" || selectors.ignore.length > 0) this.selection = new Selection(selectors);
  }

  get region(): Region {
    return this.context.region;
  }

  startRemainder(): void {
    this.remainder ??= new Remainder();
    this.block = undefined;
  }

  root(name: string, attributes: Attributes): void {
    const region = this.selection?.root(name, attributes, this.context.region);
    if (region) this.context = { ...this.context, region };
  }

  open(element: Element): void {
    const { name, tag, attributes } = element;
    const around = this.context;
    const selected = this.selection?.enter(element, around.region);
    const kind = selected ? undefined : regionKind(element, around);
    const region = kind ? new Region(kind, around.region, attributes.get("id"), attributes.get("class")) : selected;
    this.outer.push(around);
    this.starts.push(this.all.length);
    this.tagsSinceText++;
    if (region || tag.isBlock) this.block = undefined;
    if (tag.isHeading && around.sectionDepth === element.depth - 1) around.titleDepth = element.depth;
    const isLink = name === "a" && attributes.has("href");
    const hides = tag.hidesText || isModifiedTime(element);
    if (region || isLink || hides || tag.isLabel || tag.isHeading || tag.isCode || tag.isSection) {
      this.context = {
        region: region ?? around.region,
        inCode: around.inCode || tag.isCode,
        inSection: around.inSection || tag.isSection,
        sectionDepth: name === "section" ? element.depth : undefined,
        titleDepth: undefined,
        heading: tag.isHeading ? name : around.heading,
        link: isLink ? attributes.get("href") : around.link,
        inLabel: around.inLabel || tag.isLabel,
        isHidden: around.isHidden || hides,
        video: name === "video" ? { files: [] } : around.video,
      };
    }
    if (name === "h1") this.clearAroundHeading();
    if (isLink) this.addLink(attributes.get("href") ?? "");
    else if (attributes.size > 0 && (!around.isHidden || name === "source")) this.addMedia(element);
  }

  close({ name, tag }: Element): void {
    const { region } = this.context;
    if (name === "a") this.dropBareAnchor();
    this.context = this.outer.pop() ?? this.context;
    this.tagsSinceText++;
    if (tag.isBlock) this.block = undefined;
    const start = this.starts.pop() ?? 0;
    const first = this.all.length > start + 1 && tag.isBlock && name !== "main" ? this.all[start] : undefined;
    if (this.all.length > start + 1) this.boxes.push({ start, end: this.all.length });
    if (first?.heading) first.boxEnd ??= this.all.length;
    if (name === "picture") this.pictureSource = undefined;
    if (region === this.context.region) return;
    this.block = undefined;
    this.context.region.textLength += region.textLength;
    this.context.region.linkTextLength += region.linkTextLength;
  }

  text(text: string): void {
    const { region, link, inLabel, isHidden } = this.context;
    if (isHidden) return;
    if (this.remainder) {
      this.remainder.add(text, region);
      return;
    }
    const { length } = text.trim();
    if (length === 0 && !this.block) return;
    const block = this.currentBlock();
    // Two elements side by side hold two words or numbers, even with no space between their tags.
    const isJoined =
      this.tagsSinceText > 1 &&
      block.text !== "" &&
      isWordCharacter(this.lastText, this.lastText.length - 1) &&
      isWordCharacter(text, 0);
    // While the two are one string, it is put together only once.
    const isAllPlain = !isJoined && block.plainText === block.text;
    block.text += isJoined ? ` ${text}` : text;
    if (inLabel) block.labelLength += length;
    if (link !== undefined) region.linkTextLength += length;
    else block.plainText = isAllPlain ? block.text : block.plainText + text;
    region.textLength += length;
    this.lastText = text;
    this.tagsSinceText = 0;
  }

  private currentBlock(): Block {
    if (this.block) return this.block;
    const { region, heading, link } = this.context;
    this.block = {
      index: this.all.length,
      region,
      heading,
      text: "",
      plainText: "",
      labelLength: 0,
      inLink: link !== undefined,
      references: [],
      video: undefined,
      boxEnd: undefined,
    };
    this.all.push(this.block);
    return this.block;
  }

  private refer(kind: Reference["kind"], href: string | undefined, fullSize?: string): void {
    if (!href) return;
    if (this.remainder) {
      this.remainder.add(withoutNoise(href, kind === "link" || kind === "embed"), this.context.region);
      return;
    }
    const block = this.currentBlock();
    block.references.push({ kind, href, at: block.text.length, fullSize });
  }

  /** Takes back a link to a place on a page that shows only a sign, such as the "¶" after a heading. */
  private dropBareAnchor(): void {
    const { block } = this;
    const link = block?.references.at(-1);
    if (!block || link?.kind !== "link" || link.href !== this.context.link || !link.href.includes("#")) return;
    if (!ANCHOR_SIGN.test(block.text.slice(link.at))) return;
    block.references.pop();
    block.text = block.text.slice(0, link.at);
  }

  private addImage(attributes: Attributes): void {
    const { link, region } = this.context;
    const src = imageSource(attributes, this.pictureSource);
    const role = src === undefined ? undefined : imageRole(attributes, src);
    // Counters hide an image in noscript too.
    if (!src || role === "avatar" || (region.inNoscript && !region.inMain && !isImageFile(src))) return;
    this.refer(role === "icon" ? "asset" : "image", src, link && isImageFile(link) ? link : undefined);
  }

  /** Whatever its class, the element around the page's own heading is not furniture. */
  private clearAroundHeading(): void {
    if (this.hasMainHeading || this.context.region.inFurniture) return;
    this.hasMainHeading = true;
    for (let region: Region | undefined = this.context.region; region; region = region.parent) region.isCleared = true;
  }

  private addLink(href: string): void {
    const { region, heading, isHidden } = this.context;
    // A heading with a permalink starts a section of a document, which got its id from the heading's words.
    if (heading && region.id && region.kind !== "furniture" && href === `#${region.id}`) region.isCleared = true;
    if (!isHidden) this.refer("link", href);
  }

  private addMedia({ name, attributes }: Element): void {
    const { video } = this.context;
    switch (name) {
      case "img":
      case "amp-img":
        this.addImage(attributes);
        break;
      case "area":
        this.refer("link", attributes.get("href"));
        break;
      case "frame":
      case "iframe":
      case "embed":
      case "object":
        this.refer("embed", lazySource(attributes) ?? attributes.get("src") ?? attributes.get("data"));
        break;
      case "lite-youtube":
        this.refer("embed", `https://www.youtube.com/embed/${attributes.get("videoid") ?? ""}`);
        break;
      case "audio":
      case "source":
      case "video": {
        const src = attributes.get("src") || lazySource(attributes);
        const poster = attributes.get("poster") ?? attributes.get("data-poster");
        if (name === "source" && !src) this.pictureSource ??= largestSource(attributes);
        this.refer("asset", src);
        this.refer("asset", poster);
        if (!video || this.remainder) break;
        if (src) video.files.push(src);
        video.thumbnail ??= poster;
        this.currentBlock().video = video;
      }
    }
  }
}
