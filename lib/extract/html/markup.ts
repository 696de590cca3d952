import { LIMITS } from "../../base/limits";
import { isSignOutLabel } from "../../urls/actions";
import { withoutFragment } from "../addresses";
import type { Allowance } from "../allowance";
import { isForUs } from "../metadata/directives";
import { LONGEST_TIDIED, wordSet } from "../text";
import type { Attributes } from "./attributes";
import type { Element } from "./walk";

const MOUNT_POINTS = wordSet("root app __next __nuxt ___gatsby app-root q-app svelte");
const LABEL_ATTRIBUTES = ["aria-label", "title", "alt"];
const MOST_LATE_ROBOTS_TAGS = 100;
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

/** No fewer than a piece of JSON holds. */
function valuesIn(json: string): number {
  return json.match(/[,[{]/g)?.length ?? 0;
}

/** Gathers what a page's tags declare, as written. Addresses wait for the end, since `base` may follow them. */
export class Markup {
  title: string | undefined;
  language: string | undefined;
  baseHref: string | undefined;
  refresh: string | undefined;
  hasMountPoint = false;
  /** Without their fragments. */
  readonly hrefs = new Set<string>();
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
  private link: { element: Element; href: string } | undefined;
  private jsonLdLength = 0;

  /** `isStreamed`: React sends late tags in the body, and moves them to the head. */
  constructor(
    private readonly allowance: Allowance,
    private readonly isStreamed = false,
    private readonly isSignedIn = false,
  ) {}

  meta(key: string): string | undefined {
    return this.firstMetas.get(key);
  }

  /** Without room, only what decides whether a page is found and listed is kept. */
  open(element: Element, hasRoom: boolean): void {
    const { name, attributes } = element;
    if (name === "a" || name === "area") this.openLink(element);
    else if (name === "frame" || name === "iframe") this.addLink(attributes.get("src") || undefined);
    else if (name === "noscript") this.noscripts++;
    else if (hasRoom || this.isLateRobotsTag(element)) this.openOther(element);
    // A link that shows only an icon has its label in an attribute.
    if (this.link) for (const label of LABEL_ATTRIBUTES) this.text(attributes.get(label) ?? "");
  }

  private isLateRobotsTag({ name, attributes }: Element): boolean {
    if (name !== "meta" || this.robotsTags.length >= MOST_LATE_ROBOTS_TAGS) return false;
    return isForUs(attributes.get("name")?.trim().toLowerCase() ?? "");
  }

  private openLink(element: Element): void {
    const { attributes } = element;
    const rel = attributes.get("rel");
    if ((rel && NOFOLLOW.test(rel)) || sendsWrite(attributes)) return;
    const href = this.addLink(attributes.get("href"));
    if (this.isSignedIn) this.link = href === undefined ? undefined : { element, href };
  }

  /** Returns the address if it is new. */
  private addLink(written: string | undefined): string | undefined {
    const href = written && withoutFragment(written);
    if (href === undefined || this.hrefs.has(href)) return undefined;
    if (!this.allowance.allows(this.hrefs.size < LIMITS.pageLinks)) return undefined;
    this.hrefs.add(href);
    return href;
  }

  private openOther(element: Element): void {
    const { name, attributes } = element;
    switch (name) {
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
      default:
        if (element.depth <= 2 && MOUNT_POINTS.has(attributes.get("id") ?? name)) this.hasMountPoint = true;
    }
  }

  close(element: Element): void {
    if (element.name === "noscript") this.noscripts--;
    else if (element === this.link?.element) this.link = undefined;
  }

  text(text: string): void {
    if (!this.link || !isSignOutLabel(text)) return;
    this.hrefs.delete(this.link.href);
    this.link = undefined;
  }

  /** Text that the page does not show. */
  hiddenText(text: string, parent: Element): void {
    if (parent === this.titleElement && (this.title?.length ?? 0) < LONGEST_TIDIED) {
      this.title = (this.title ?? "") + text;
    } else if (parent === this.jsonLdElement) {
      this.jsonLdLength += text.length;
      const script = (this.jsonLd.pop() ?? "") + text;
      const { allowance } = this;
      const fits = allowance.allows(this.jsonLdLength <= LIMITS.jsonLdLength) && allowance.take(valuesIn(text), 0);
      this.jsonLd.push(fits ? script : "");
    }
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
