import { LRUCache } from "lru-cache";
import { hashText } from "../base/hash";
import { LIMITS } from "../base/limits";
import { dropTracking, isPlainPath, normalizePath, pathStart, resolveUrl } from "../urls/identity";
import { dropSessionIds } from "../urls/sessions";
import type { Allowance } from "./allowance";
import { encodeQuery } from "./html/charset";
import { copyOf } from "./text";
import type { ReadOptions } from "./types";

const LONGEST_REMEMBERED = 300;
/** Most of a page's links were on the last page too. `against` is what the link was resolved against. */
const resolved = new LRUCache<string, { against: string; url: string | undefined }>({ max: 8192 });

const STATIC_FILE = /\.(?:avif|bmp|css|gif|ico|jpe?g|js|m4[av]|mov|mp[34]|og[gv]|png|svg|tiff?|web[mp])$/i;
const DOWNLOAD = /\.(?:csv|docx?|epub|gz|od[pst]|pdf|pptx?|txt|xlsx?|zip)$/i;
const TOKEN =
  /^(?:_|_?(?:wp)?nonce|[\w-]{0,20}(?:csrf|xsrf)[\w-]{0,20}|(?:_|authenticity_|form_)?token|sess(?:ion)?_?id|x-(?:amz|goog)-.*|_gl?a?)(?:=|$)/i;
const CACHE_BUSTER =
  /^(?:(?:v|ver|version|rev|t|ts|_[tv]|m?time|timestamp|cb|(?:no)?cache[\w-]*|bust|build|hash|itok|dpl|rand(?:om)?|rnd|expires|signature|sig|policy|key-pair-id)=|[\da-f.]+$)/i;
/** On a file with a static ending: its size or format, a one-letter name, or a value like a hash or a time. */
const SAME_PICTURE =
  /^(?:(?:[a-z]|width|height|size|resize|fit|crop|quality|format|fm|auto|dpr|ssl)=|(?!\w*id=)[\w-]+=(?:\d{9,}|(?=\d*[a-f])[\da-f]{8}[\da-f-]*)$)/i;

function withoutParameters(address: string, isNoise: (parameter: string, path: string) => boolean): string {
  const mark = address.indexOf("?");
  if (mark < 0) return address;
  const path = address.slice(0, mark);
  const kept = address
    .slice(mark + 1)
    .split("&")
    .filter((parameter) => !TOKEN.test(parameter) && !isNoise(parameter, path));
  return kept.length > 0 ? `${path}?${kept.join("&")}` : path;
}

function isAssetNoise(parameter: string, path: string): boolean {
  return CACHE_BUSTER.test(parameter) || (STATIC_FILE.test(path) && SAME_PICTURE.test(parameter));
}

function isLinkNoise(parameter: string, path: string): boolean {
  return (STATIC_FILE.test(path) || DOWNLOAD.test(path)) && isAssetNoise(parameter, path);
}

/** An address as written, without the parameters that change while what it names does not. */
export function withoutNoise(href: string, isLink: boolean): string {
  return withoutParameters(dropTracking(withoutFragment(href)), isLink ? isLinkNoise : isAssetNoise);
}

/** Many links of a page differ only in this. White space before it is a part of the path, so that one stays. */
export function withoutFragment(href: string): string {
  const mark = href.indexOf("#");
  return mark < 0 || (mark > 0 && href.charCodeAt(mark - 1) <= 0x20) ? href : href.slice(0, mark);
}

/** A base longer than any URL may be is ignored: every link would repeat it. */
export function baseUrl(href: string | undefined, documentUrl: string): string {
  return (href && href.length <= LIMITS.urlLength && resolveUrl(href, documentUrl)) || documentUrl;
}

/** Resolves one page's addresses, and spells them so that only a real difference shows. */
export class Addresses {
  private readonly base: string;
  private readonly origin: string;
  private readonly baseOrigin: string;
  private readonly root: string;
  private readonly folder: string;
  /** Of the addresses worked out so far. Escapes and a long base make them many times as long as they are written. */
  private length = 0;

  constructor(
    readonly pageUrl: string,
    baseHref: string | undefined,
    private readonly encoding: string,
    private readonly options: ReadOptions,
    private readonly allowance: Allowance,
  ) {
    this.origin = pageUrl.slice(0, pathStart(pageUrl));
    this.base = baseUrl(baseHref, pageUrl);
    const path = this.base.split("?", 1)[0] ?? "";
    this.baseOrigin = path.slice(0, pathStart(path));
    this.root = `${encoding} ${this.baseOrigin}`;
    this.folder = `${encoding} ${path.slice(0, path.lastIndexOf("/") + 1)}`;
  }

  resolve(href: string): string | undefined {
    if (href.length > LIMITS.hrefLength) return undefined;
    const target = withoutFragment(href);
    const plain = this.resolvePlain(target);
    if (plain) return plain;
    if (!this.hasRoom()) return undefined;
    const url = this.resolveOther(target);
    this.length += url?.length ?? 0;
    return url && dropSessionIds(url, this.options.sessionParameters);
  }

  /** A page's links, each once. */
  resolveAll(hrefs: Iterable<string>): Set<string> {
    const urls = new Set<string>();
    for (const href of hrefs) {
      const url = this.resolve(href);
      if (url) urls.add(url);
    }
    return urls;
  }

  private hasRoom(): boolean {
    return this.allowance.allows(this.length <= LIMITS.pageAddressLength);
  }

  /** What stands for an address that there is no room to work out. */
  private hashOf(href: string, isLink: boolean): string | undefined {
    return this.hasRoom() ? undefined : `hash:${hashText(withoutNoise(href, isLink)).toString(36)}`;
  }

  private resolvePlain(href: string): string | undefined {
    const path = href.startsWith(this.baseOrigin) ? href.slice(this.baseOrigin.length) : href;
    return isPlainPath(path) ? this.baseOrigin + path : undefined;
  }

  private resolveOther(href: string): string | undefined {
    const known = resolved.get(href);
    if (known && (known.against === this.root || known.against === this.folder)) return known.url;
    const against = href.length <= LONGEST_REMEMBERED ? this.dependenceOf(href) : undefined;
    if (against === undefined) return this.resolveAfresh(href);
    const own = copyOf(href);
    const url = this.resolveAfresh(own);
    resolved.set(own, { against, url });
    return url;
  }

  /** One spelling for each address: the site's own have no origin, so a move to https changes nothing. */
  identity(url: string): string {
    const start = pathStart(url);
    const origin = url.slice(0, start);
    const isOwn = origin === this.origin || this.options.ownOrigins.includes(origin);
    const rest = url.slice(start);
    const path = isPlainPath(rest) ? rest : normalizePath(dropTracking(rest, isOwn ? this.options.dropParameters : []));
    return isOwn ? path : origin + path;
  }

  /** How a link is written in the page's content; nothing for one that leads nowhere else. */
  linkLabel(href: string): string | undefined {
    const target = href.trim();
    // These two depend on the page's own address, and would tell apart two URLs with the same HTML.
    if (target === "" || target.startsWith("#")) return undefined;
    const url = this.resolve(href);
    if (!url) return /^(?:mailto|tel|sms|ftp):/i.test(target) ? target : this.hashOf(href, true);
    const label = withoutParameters(this.identity(url), isLinkNoise);
    if (!target.startsWith("?")) return label;
    return label.includes("?") ? label.slice(label.indexOf("?")) : undefined;
  }

  /** How an image or video is written in the page's content. */
  assetLabel(src: string): string | undefined {
    if (src.startsWith("data:")) return `data:${hashText(src).toString(36)}`;
    const url = this.resolve(src);
    return url ? withoutParameters(this.identity(url), isAssetNoise) : this.hashOf(src, false);
  }

  private resolveAfresh(href: string): string | undefined {
    return resolveUrl(encodeQuery(href, this.encoding), this.base);
  }

  /** An address with no path of its own depends on the very page, and is not remembered. */
  private dependenceOf(href: string): string | undefined {
    if (href.startsWith("/") || /^https?:\/\//.test(href)) return this.root;
    return /^[\w.%-]/.test(href) && !href.includes(":") ? this.folder : undefined;
  }
}
