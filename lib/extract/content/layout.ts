import { hashText } from "../../base/hash";
import type { Element } from "../html/walk";
import { wordSet } from "../text";

interface Box {
  label: string;
  children: Box[];
}

const CONTAINERS = wordSet("article aside center div footer form header main nav section table tbody td tr");
/** What is inside these varies from page to page. */
const OPAQUE = wordSet("article aside footer header nav section");
const DEEPEST = 8;
const MOST_CHILDREN = 40;

/** "post-12" and "post-about" are one kind of box; "col1" and "col2" are two. */
function labelOf({ name, attributes }: Element): string {
  if (OPAQUE.has(name) || name === "main") return name;
  return `${name}.${/[a-z]+\d{0,2}/i.exec(attributes.get("class") ?? attributes.get("id") ?? "")?.[0] ?? ""}`;
}

/** Looks through wrappers: boxes that hold just one other. */
function partsOf(box: Box): Box[] {
  const [only] = box.children;
  return only && box.children.length === 1 && only.children.length > 0 && only.label !== "main"
    ? partsOf(only)
    : box.children;
}

/** Names a page's template by the kinds of box in the top two levels of its body, whatever their number. */
export class Layout {
  private readonly body: Box = { label: "body", children: [] };
  /** The open boxes that can take children, by depth. */
  private readonly open: (Box | undefined)[] = [this.body];
  /** The box of the element entered last, if it made one. */
  private latest: Box | undefined;

  enter(element: Element): void {
    const { name, depth } = element;
    const previous = this.latest;
    this.latest = undefined;
    if (depth > DEEPEST) return;
    const parent = this.open[depth - 1];
    this.open[depth] = undefined;
    if (!parent || !CONTAINERS.has(name) || parent.children.length >= MOST_CHILDREN) return;
    // The box that opens the main element is the template's; later ones are what an editor put in the page.
    if (parent.label === "main" && name !== "article" && previous !== parent) return;
    const box: Box = { label: element.attributes.get("role") === "main" ? "main" : labelOf(element), children: [] };
    parent.children.push(box);
    this.latest = box;
    if (!OPAQUE.has(name)) this.open[depth] = box;
  }

  hash(): number {
    const paths = partsOf(this.body).flatMap(({ label, children }) => [
      label,
      ...children.map((child) => `${label}>${child.label}`),
    ]);
    return hashText([...new Set(paths)].sort().join(" "));
  }
}
