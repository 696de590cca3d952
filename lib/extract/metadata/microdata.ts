import type { Attributes } from "../html/attributes";
import type { Element } from "../html/walk";
import { type Item, itemsAt } from "./structured-data";

const LONGEST_VALUE = 2048;
const MOST_ITEMS = 1000;
const MOST_OFFERS = 100;
const MOST_CAPTURES = 8;
const VALUE_ATTRIBUTES = ["content", "datetime", "src", "href"];
const WANTED =
  /^(?:date(?:Modified|Published)|uploadDate|url|mainEntity(?:OfPage)?|headline|name|description|publisher|video|associatedMedia|(?:content|embed|thumbnail)U(?:rl|RL)|thumbnail|duration|offers|availability)$/;

/** Reads the microdata properties that matter into the shape that JSON-LD has. */
export class Microdata {
  /** The first holds properties outside any item, which can only be the page's. */
  readonly items: Item[] = [{}];
  private readonly scopes: { element: Element; item: Item }[] = [];
  private readonly captures: { element: Element; item: Item; names: string[]; text: string }[] = [];

  /** The type given on `html` or `body` is the page's. */
  root(attributes: Attributes): void {
    const [page] = this.items;
    if (page) page["@type"] ??= attributes.get("itemtype")?.trim().split(/\s+/);
  }

  /** What stands in menus, sidebars and comments is not about the page. */
  open(element: Element, isAside: boolean): void {
    const { attributes } = element;
    const property = attributes.get("itemprop");
    const isScope = attributes.has("itemscope");
    if (property === undefined && !isScope) return;
    const names = isAside ? [] : (property?.split(/\s+/, 8).filter((name) => WANTED.test(name)) ?? []);
    const owner = this.scopes.at(-1)?.item ?? this.items[0] ?? {};
    if (isScope) {
      const item: Item = { "@type": attributes.get("itemtype")?.trim().split(/\s+/) };
      // A blog marks its posts as parts of itself, on a post's own page too.
      const standsAlone = property === undefined || property === "blogPost";
      if (standsAlone && !isAside && this.items.length < MOST_ITEMS) this.items.push(item);
      if (names[0] === "offers") owner.offers = [...itemsAt(owner.offers).slice(0, MOST_OFFERS), item];
      else if (names[0]) owner[names[0]] ??= item;
      this.scopes.push({ element, item });
      return;
    }
    const value = VALUE_ATTRIBUTES.map((name) => attributes.get(name)).find((found) => found !== undefined);
    if (value !== undefined) for (const name of names) owner[name] ??= value;
    else if (names.length > 0 && this.captures.length < MOST_CAPTURES) {
      this.captures.push({ element, item: owner, names, text: "" });
    }
  }

  text(text: string): void {
    for (const capture of this.captures) if (capture.text.length < LONGEST_VALUE) capture.text += text;
  }

  close(element: Element): void {
    if (this.scopes.at(-1)?.element === element) this.scopes.pop();
    const capture = this.captures.at(-1);
    if (capture?.element !== element) return;
    this.captures.pop();
    for (const name of capture.names) capture.item[name] ??= capture.text;
  }
}
