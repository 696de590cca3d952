import { pathStart } from "../../urls/identity";
import { addedParameters, decodeValue, parsePath } from "../../urls/query";
import type { Addresses } from "../addresses";
import type { Attributes } from "../html/attributes";
import type { Element } from "../html/walk";
import { tidy, wordSet } from "../text";
import type { PageTraits } from "../types";
import type { Region } from "./regions";

const TEXT_INPUTS = wordSet("text search email tel");
const NEXT_LABEL =
  /^(?:[>›»→]+|(?:next|older|more|load more|successiv[oai]|avanti|weiter|nächste|suivante?|siguiente|próxim[ao]|volgende|następna|далее|дальше|впер[её]д|след\S*|次へ|下一页)(?: \S+)?[ >›»→]*)$/i;
const NEXT_MARK = /(?:^|[\s_-])next(?:$|[\s_-])/i;
const PRINTS_AT_ONCE = /^\s*(?:window\.)?(?:onload\s*=\s*function\s*\(\)\s*\{\s*(?:window\.)?)?print\(\)/;
const LONGEST_LABEL = 30;
const MOST_FIELDS = 200;
const MOST_NEXT_LINKS = 30;

interface Field {
  type: string;
  attributes: Attributes;
  region: Region;
}

/** A later page's address is its first page's with a number added or changed. */
function mayContinue(path: string, nextPath: string): boolean {
  const [page, next] = [parsePath(path), parsePath(nextPath)];
  if (page.pathname === next.pathname) return addedParameters(next, page).some(({ value }) => /\d/.test(value));
  return next.pathname.startsWith(page.pathname.replace(/\d*(?:\/|\.\w{3,4})?$/, "")) && /\d/.test(next.pathname);
}

/** Gathers the signs that tell a tool, a later page or a printable copy from an ordinary page. */
export class Traits {
  private readonly fields: Field[] = [];
  private readonly next = new Set<string>();
  private readonly nextNumbers: string[];
  private link: { href: string; text: string } | undefined;
  private readonly folders: string[];
  private linksDeeper = false;
  private prints = false;
  private isAttachment = false;

  constructor(private readonly pageUrl: string) {
    const path = pageUrl.slice(pathStart(pageUrl));
    this.folders = parsePath(path).pathname.split("/").slice(1, -1);
    const own = /\d+(?=\D*$)/.exec(path)?.[0];
    this.nextNumbers = ["2", String(Number(own) + 1)];
  }

  root(name: string, attributes: Attributes): void {
    if (name !== "body") return;
    this.prints ||= PRINTS_AT_ONCE.test(attributes.get("onload") ?? "");
    this.isAttachment ||= /(?:^|\s)attachment(?:$|\s)/.test(attributes.get("class") ?? "");
  }

  open({ name, attributes }: Element, region: Region): void {
    if (name === "a" || name === "link") this.openLink(name, attributes);
    else if ((name === "input" || name === "textarea") && this.fields.length < MOST_FIELDS) {
      this.fields.push({ type: attributes.get("type")?.toLowerCase() ?? "text", attributes, region });
    }
  }

  text(text: string, parent: Element | undefined): void {
    if (parent?.name === "script") this.prints ||= PRINTS_AT_ONCE.test(text.slice(0, 100));
    else if (this.link && this.link.text.length <= 10 * LONGEST_LABEL) this.link.text += text;
  }

  close({ name }: Element): void {
    if (name !== "a" || !this.link) return;
    const label = this.link.text.trim();
    if (label.length <= LONGEST_LABEL && (this.nextNumbers.includes(label) || NEXT_LABEL.test(tidy(label))))
      this.next.add(this.link.href);
    this.link = undefined;
  }

  /** `isMarked`: the markup says where the main content is. Undefined for a page with none of the signs. */
  read(addresses: Addresses, isMarked: boolean): PageTraits | undefined {
    const own = this.fields.filter(
      ({ region }) => !region.isIgnored && !region.isLeftOut() && (!isMarked || region.inMain || region.isChosen),
    );
    const page = addresses.identity(this.pageUrl);
    const next = [...addresses.resolveAll([...this.next].slice(0, MOST_NEXT_LINKS))]
      .map((url) => addresses.identity(url))
      .filter((path) => mayContinue(page, path));
    const traits: PageTraits = {
      passwordFields: own.filter(({ type }) => type === "password").length || undefined,
      textFields: own.filter(({ type }) => TEXT_INPUTS.has(type)).length || undefined,
      showsQuery: this.showsQuery() || undefined,
      next: next.length > 0 ? next : undefined,
      linksDeeper: this.linksDeeper || undefined,
      prints: this.prints || undefined,
      isAttachment: this.isAttachment || undefined,
    };
    return Object.values(traits).some(Boolean) ? traits : undefined;
  }

  private openLink(name: string, attributes: Attributes): void {
    const href = attributes.get("href");
    if (href && !href.startsWith("/"))
      this.linksDeeper ||= this.folders.some((folder) => href.startsWith(`${folder}/`));
    // A later page's address has a query or a number.
    if (!href || !/[?\d]/.test(href)) return;
    if (NEXT_MARK.test(attributes.get("rel") ?? attributes.get("class") ?? "")) this.next.add(href);
    else if (name === "a") this.link = { href, text: "" };
  }

  private showsQuery(): boolean {
    const { parameters } = parsePath(this.pageUrl);
    return this.fields.some(
      ({ type, attributes }) =>
        (type === "search" || type === "text") &&
        parameters.some(({ value }) => /\D/.test(value) && decodeValue(value) === attributes.get("value")),
    );
  }
}
