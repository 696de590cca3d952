import { isSignOutLabel } from "../../urls/actions";
import { isForUs } from "../metadata/directives";
import { wordSet } from "../text";
import type { Attributes } from "./attributes";
import type { Element } from "./walk";

const MOUNT_POINTS = wordSet("root app __next __nuxt ___gatsby app-root q-app svelte");
const LABEL_ATTRIBUTES = ["aria-label", "title", "alt"];
const NOFOLLOW = /(?:^|[\s,])nofollow(?:$|[\s,])/i;

/** Rails, Turbo, ASP.NET and Unpoly name the method that a click uses. */
const METHOD_ATTRIBUTES = ["data-method", "data-turbo-method", "data-ajax-method", "up-method"];
const WRITING_METHOD = /^\s*(?:post|put|patch|delete)\s*$/i;
/** htmx has an attribute for each method. */
const REQUEST_ATTRIBUTES = ["hx-post", "hx-put", "hx-patch", "hx-delete"].flatMap((name) => [name, `data-${name}`]);

/** Whether a script turns a click on this link into a request other than GET. */
function sendsWrite(attributes: Attributes): boolean {
  if (attributes.size < 2) return false;
  for (const name of METHOD_ATTRIBUTES) {
    const method = attributes.get(name);
    if (method && WRITING_METHOD.test(method)) return true;
  }
  for (const name of REQUEST_ATTRIBUTES) if (attributes.has(name)) return true;
  return false;
}

/** Gathers what a page's tags declare, as written. Addresses wait for the end, since `base` may follow them. */
export class Markup {
  title: string | undefined;
  language: string | undefined;
  baseHref: string | undefined;
  refresh: string | undefined;
  hasMountPoint = false;
  readonly hrefs: string[] = [];
  readonly links: { attributes: Attributes; inHead: boolean }[] = [];
  /** By name or property in lower case, in the order of the page. */
  readonly metas: [key: string, content: string][] = [];
  readonly robotsTags: [name: string, content: string][] = [];
  readonly jsonLd: string[] = [];
  /** Each script's address; empty for one that is written in the page. */
  readonly scripts: string[] = [];
  private readonly firstMetas = new Map<string, string>();
  private titleElement: Element | undefined;
  private jsonLdElement: Element | undefined;
  private noscripts = 0;
  /** The link that is open, while its label may yet show it to be a sign-out. */
  private link: { element: Element; at: number } | undefined;

  /** `isStreamed`: React sends late tags in the body, and moves them to the head. */
  constructor(
    private readonly isStreamed = false,
    private readonly isSignedIn = false,
  ) {}

  meta(key: string): string | undefined {
    return this.firstMetas.get(key);
  }

  open(element: Element): void {
    const { name, attributes } = element;
    switch (name) {
      case "a":
      case "area": {
        const href = attributes.get("href");
        const rel = attributes.get("rel");
        if (href === undefined || (rel && NOFOLLOW.test(rel)) || sendsWrite(attributes)) break;
        if (this.isSignedIn) this.link = { element, at: this.hrefs.length };
        this.hrefs.push(href);
        break;
      }
      case "frame":
      case "iframe": {
        const src = attributes.get("src");
        if (src) this.hrefs.push(src);
        break;
      }
      case "link":
        this.links.push({ attributes, inHead: element.inHead || this.isStreamed });
        break;
      case "meta":
        this.addMeta(attributes);
        break;
      case "base":
        this.baseHref ??= attributes.get("href");
        break;
      case "title":
        if (!element.isForeign) this.titleElement ??= element;
        break;
      case "script":
        this.addScript(element);
        break;
      case "noscript":
        this.noscripts++;
        break;
      default:
        if (element.depth <= 2 && MOUNT_POINTS.has(attributes.get("id") ?? name)) this.hasMountPoint = true;
    }
    // A link that shows only an icon has its label in an attribute.
    if (this.link) for (const label of LABEL_ATTRIBUTES) this.text(attributes.get(label) ?? "");
  }

  close(element: Element): void {
    if (element.name === "noscript") this.noscripts--;
    else if (element === this.link?.element) this.link = undefined;
  }

  text(text: string): void {
    if (!this.link || !isSignOutLabel(text)) return;
    this.hrefs.splice(this.link.at, 1);
    this.link = undefined;
  }

  /** Text that the page does not show. */
  hiddenText(text: string, parent: Element): void {
    if (parent === this.titleElement) this.title = (this.title ?? "") + text;
    else if (parent === this.jsonLdElement) this.jsonLd.push((this.jsonLd.pop() ?? "") + text);
  }

  private addScript(element: Element): void {
    const type = element.attributes.get("type")?.toLowerCase() ?? "";
    if (type.includes("ld+json")) {
      this.jsonLdElement = element;
      this.jsonLd.push("");
    } else if (type === "" || type === "module" || type.includes("script")) {
      this.scripts.push(element.attributes.get("src") ?? "");
    }
  }

  private addMeta(attributes: Attributes): void {
    const content = attributes.get("content");
    if (content === undefined) return;
    for (const attribute of ["name", "property", "http-equiv"]) {
      const key = attributes.get(attribute)?.trim().toLowerCase();
      if (!key) continue;
      if (attribute === "name" && isForUs(key)) this.robotsTags.push([key, content]);
      // One inside noscript is for browsers without scripts, and search engines run them.
      else if (attribute === "http-equiv" && key === "refresh" && this.noscripts === 0) this.refresh ??= content;
      else this.metas.push([key, content]);
      if (!this.firstMetas.has(key) && content.trim() !== "") this.firstMetas.set(key, content);
    }
  }
}
