import { Recent } from "../../base/recent";
import type { Blocks, Bulk } from "../content/blocks";
import { copyOf, wordSet } from "../text";
import type { Markup } from "./markup";
import type { Element } from "./walk";

/** All that reading a menu adds to a page. */
interface Menu extends Bulk {
  hrefs: string[];
}

interface Sighting {
  markup: string;
  /** Most that are met once are never met again, and some are more than links. */
  menu: Menu | "met" | "not-plain";
}

/** A menu that is being read, and what the page had before it. */
interface Lesson {
  element: Element;
  sighting: Sighting;
  end: number;
  hrefs: number;
  bulk: Bulk;
}

const MENUS = wordSet("aside footer header nav");
/** These tell nothing of the page, apart from their links. */
const PLAIN =
  wordSet(`a address aside b br button circle div em figure footer form g h2 h3 h4 h5 h6 header hr i img input
  label li nav ol p path polygon rect section small span strong svg time ul use`);
const LONGEST = 64 * 1024;
const MOST_A_PAGE = 16;
/** By their place and their length, which is quicker to look up than their markup. */
const known = new Recent<string, Sighting>(64);

/** A site's menus and footers are half of each page's tags. One that is letter for letter a known one is passed over. */
export class KnownMenus {
  private lessons: Lesson[] = [];
  private tries = 0;

  constructor(
    private readonly html: string,
    private readonly markup: Markup,
    private readonly blocks: Blocks,
  ) {}

  /** Where to read on, given the place after an element's start tag. */
  resumeAt(element: Element, start: number): number {
    const { html, markup, blocks } = this;
    if (!MENUS.has(element.name) || !blocks.isPassable || ++this.tries > MOST_A_PAGE) return start;
    const endTag = `</${element.name}>`;
    const end = html.indexOf(endTag, start);
    if (end < 0 || end - start > LONGEST) return start;
    // What is open around it decides what a stray tag inside it closes.
    let key = String(end - start);
    for (let open: Element | undefined = element; open; open = open.parent) key += ` ${open.name}`;
    const inside = html.slice(start, end);
    const sighting = known.get(key);
    if (sighting?.markup !== inside) {
      // A slice would keep the whole page in memory.
      known.set(key, { markup: Buffer.from(inside, "utf16le").toString("utf16le"), menu: "met" });
      return start;
    }
    const { menu } = sighting;
    if (menu === "met") {
      this.lessons.push({
        element,
        sighting,
        end: end + endTag.length,
        hrefs: markup.hrefs.length,
        bulk: blocks.bulk(),
      });
    } else if (menu !== "not-plain" && blocks.addBulk(menu)) {
      for (const href of menu.hrefs) markup.hrefs.push(href);
      return end;
    }
    return start;
  }

  /** Call it after the blocks have seen the element, and with none for an `html` or `body` tag. */
  open(element?: Element): void {
    if (this.lessons.length === 0 || (element && PLAIN.has(element.name) && this.blocks.inFurniture)) return;
    for (const { sighting } of this.lessons) sighting.menu = "not-plain";
    this.lessons = [];
  }

  /** Call it before the blocks see the element close. `at` is the place after the tag that closes it. */
  close(element: Element, at: number): void {
    const lesson = this.lessons.length > 0 && this.lessons.at(-1)?.element === element ? this.lessons.pop() : undefined;
    if (!lesson) return;
    const bulk = at === lesson.end ? this.blocks.bulkSince(lesson.bulk) : undefined;
    lesson.sighting.menu = bulk ? { ...bulk, hrefs: this.markup.hrefs.slice(lesson.hrefs).map(copyOf) } : "not-plain";
  }
}
