import type { TagToken } from "../html/tag-reader";
import type { Element } from "../html/walk";
import { wordSet } from "../text";
import { type Hint, hintOf } from "./region-names";

/**
 * "chosen" and "ignored" are named by the site's selectors, and "furniture" by its tag or role.
 * The last six are guessed from a tag, class or id, and have to be borne out by what they hold.
 */
export type RegionKind =
  | "body"
  | "main"
  | "article"
  | "chosen"
  | "ignored"
  | "furniture"
  | "noscript"
  | "suspect"
  | "menu"
  | "counter"
  | "peripheral"
  | "margin"
  | "form";

const FURNITURE_ROLES = wordSet("banner complementary contentinfo dialog alertdialog menu menubar navigation search");
const CONTENT_ROLES = /^(?:note|doc-)/;
const NEIGHBOUR = /(?:^|\s)(?:prev|previous|next)(?:$|\s)/i;
const BY_READERS = /\/(?:(?:User)?Comments?|AggregateRating)$/;
const LONGEST_COUNTER = 60;
const SHALLOW = 2;

/** A part of a page. Whether it is content is known only at the end: an unclosed menu may turn out to hold the page. */
export class Region {
  readonly inMain: boolean;
  readonly inArticle: boolean;
  readonly inNoscript: boolean;
  /** The innermost region that looks like something beside a text, such as an author's box. */
  readonly peripheral: Region | undefined;
  readonly isChosen: boolean;
  readonly isIgnored: boolean;
  /** Inside furniture that a tag or role names, with no main content in between. */
  readonly inFurniture: boolean;
  /** Inside anything that looks like furniture so far. */
  readonly isAside: boolean;
  /** It holds the page's main content or heading after all. */
  isCleared = false;
  textLength = 0;
  linkTextLength = 0;
  private leftOut: boolean | undefined;

  constructor(
    readonly kind: RegionKind,
    readonly parent?: Region,
    readonly id?: string,
    readonly className?: string,
  ) {
    const restarts = kind === "main" || kind === "chosen";
    this.inMain = kind === "main" || parent?.inMain === true;
    this.inArticle = kind === "article" || parent?.inArticle === true;
    this.inNoscript = kind === "noscript" || (!restarts && parent?.inNoscript === true);
    const isPeripheral = kind === "peripheral" || kind === "margin" || kind === "form";
    this.peripheral = isPeripheral ? this : restarts ? undefined : parent?.peripheral;
    this.isChosen = kind === "chosen" || parent?.isChosen === true;
    this.isIgnored = kind === "ignored" || parent?.isIgnored === true;
    this.inFurniture = kind === "furniture" || (!restarts && parent?.inFurniture === true);
    this.isAside = kind === "furniture" || kind === "suspect" || (!restarts && parent?.isAside === true);
  }

  /** Ask only once the page has been read. */
  isLeftOut(): boolean {
    if (this.kind === "main" || this.kind === "chosen") return false;
    this.leftOut ??= this.isFurniture() || this.parent?.isLeftOut() === true;
    return this.leftOut;
  }

  private isFurniture(): boolean {
    if (this.isCleared) return false;
    if (this.kind === "menu") return this.linkTextLength > 0 && this.linkTextLength * 2 >= this.textLength;
    if (this.kind === "counter") return this.textLength > 0 && this.textLength <= LONGEST_COUNTER;
    return this.kind === "furniture" || this.kind === "suspect";
  }
}

export interface Surroundings {
  region: Region;
  inCode: boolean;
  /** Inside a section, figure or quotation, whose header and footer are its own. */
  inSection: boolean;
  /** The depth of the heading that the innermost section has as its own child, if it has one. */
  titleDepth?: number;
}

/** A printed "last updated" time that only its markup tells from the day of publication beside it. */
export function isModifiedTime({ name, attributes }: Element): boolean {
  if (name !== "time" && name !== "abbr") return false;
  const names = `${attributes.get("class") ?? ""} ${attributes.get("itemprop") ?? ""}`;
  return /modified|updated/i.test(names) && !/published/i.test(names);
}

/** What a start tag says of its element's part in the page, wherever it stands. */
interface Marks {
  role: string | undefined;
  hint: Hint | undefined;
  byId: Hint | undefined;
  isFurniture: boolean;
  isByReaders: boolean;
}

function marksOf({ tag, attributes }: TagToken): Marks {
  const role = attributes.get("role")?.trim().toLowerCase();
  const rel = tag.name === "a" ? attributes.get("rel") : undefined;
  const type = attributes.get("itemtype");
  // A heading's id is made from its words, which may be "Comments" or "Navigation".
  const byId = tag.isBlock && !tag.isHeading ? hintOf(attributes.get("id")) : undefined;
  const byClass = hintOf(attributes.get("class"));
  const isWeak = byClass === "offer" || byClass === "peripheral" || byClass === "margin";
  return {
    role,
    hint: isWeak ? (byId ?? byClass) : (byClass ?? byId),
    byId,
    isFurniture:
      tag.name === "nav" ||
      (role !== undefined && FURNITURE_ROLES.has(role)) ||
      (rel !== undefined && NEIGHBOUR.test(rel)),
    isByReaders: (type !== undefined && BY_READERS.test(type)) || attributes.get("itemprop") === "review",
  };
}

/** The kind of region that an element starts, if it starts one. */
export function regionKind(element: Element, around: Surroundings): RegionKind | undefined {
  const { region, inCode, inSection, titleDepth } = around;
  const { name, attributes, tag, token } = element;
  if (name === "main") return "main";
  if (region.inFurniture || inCode) return attributes.get("role")?.trim().toLowerCase() === "main" ? "main" : undefined;
  token.marks ??= marksOf(token);
  const { role, hint, byId, isFurniture, isByReaders } = token.marks as Marks;
  if (role === "main") return "main";
  if (name === "noscript") return "noscript";
  if (isFurniture) return "furniture";

  const inContent = region.inMain || region.inArticle || region.isChosen;
  if (hint === "content" || (role && CONTENT_ROLES.test(role))) return undefined;
  // A box in the running text of a chapter, which documentation calls a sidebar too.
  if (name === "aside" && region.inMain && element.depth === titleDepth && hint !== "menu") return undefined;
  if (name === "aside" && !region.inArticle && !region.isChosen) return region.inMain ? "suspect" : "furniture";
  if ((name === "header" || name === "footer") && !inContent && !inSection) return "furniture";

  if (hint === "furniture" || (hint === "comments" && tag.isBlock)) return "suspect";
  if (isByReaders) return "suspect";
  if (hint === "edge" && !inContent && tag.isBlock && (byId === "edge" || element.depth <= SHALLOW)) return "suspect";
  if (hint === "menu" || hint === "counter") return hint;
  if (name === "article" || role === "article") return "article";
  const isBox = tag.isBlock && !tag.isHeading && name !== "br";
  if (name === "form") return "form";
  if (name === "button") return "margin";
  return isBox && (hint === "peripheral" || hint === "margin") ? hint : undefined;
}
