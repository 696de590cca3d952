import { isForUs } from "../metadata/directives";
import { wordSet } from "../text";
import type { Attributes } from "./attributes";
import type { Element } from "./walk";

const MOUNT_POINTS = wordSet("root app __next __nuxt ___gatsby app-root q-app svelte");
const NOFOLLOW = /(?:^|[\s,])nofollow(?:$|[\s,])/i;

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

  /** `isStreamed`: React sends late tags in the body, and moves them to the head. */
  constructor(private readonly isStreamed = false) {}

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
        if (href !== undefined && !(rel && NOFOLLOW.test(rel))) this.hrefs.push(href);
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
  }

  close(element: Element): void {
    if (element.name === "noscript") this.noscripts--;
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
