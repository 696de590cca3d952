import { LIMITS } from "../../base/limits";
import type { Attributes } from "../html/attributes";

const LAZY_SOURCES = ["data-src", "data-lazy-src", "data-original", "data-lazy", "data-lazyload", "data-echo"];
const SOURCE_SETS = ["srcset", "data-srcset", "data-lazy-srcset"];
const PLACEHOLDER =
  /(?:^|[/_.-])(?:blank|spacer|placeholder|pixel|px|loading|loader|spinner|lazy(?:load)?|transparent|empty|clear|dummy|gr[ae]y|lqip|1x1|1px)(?:[_.-]?\w{0,12})\.(?:gif|png|svg|jpe?g|webp)(?:$|\?)/i;
/** With no other source, only a name that says nothing else is taken for a placeholder: "grey-heron.jpg" is a picture. */
const BARE_PLACEHOLDER =
  /(?:^|\/)(?:(?:blank|spacer|placeholder|loading|lazy(?:load)?|transparent|1x1|1px)(?:[_-]?[\dx]+)?\.\w+|(?:pixel|loader|spinner)(?:\.png|(?:[_-]?[\dx]+)?\.(?:gif|svg)))(?:$|\?)|(?:^|\/)(?:clear|empty|gr[ae]y)\.gif/i;
/** A wiki's "/File:Mill.jpg" is a page about the image, and so is a script's "?file=mill.jpg". */
const IMAGE_FILE = /^[^?#]*(?:^|\/)(?:(?!%3a)[^/:?#])+\.(?:avif|bmp|gif|jpe?g|png|svg|webp)(?:$|[?#])/i;
const AVATAR = { name: /(?:^|[\s_-])(?:gr)?avatar(?:$|[\s_-])/i, address: /gravatar\.com\/|\/avatars?\//i };
const EMOJI = {
  name: /(?:^|[\s_-])(?:emoji|emoticon|smil(?:ie|ey))s?(?:$|[\s_-])/i,
  address: /\/(?:(?:tw)?emojis?|emoticons|smil(?:ies|eys))\//i,
};
const LARGEST_ICON = 32;
/** A larger picture in a folder called "avatar" is about something of that name. */
const LARGEST_AVATAR = 512;
/** Shorter data addresses are placeholders, not pictures. */
const SMALLEST_INLINE_IMAGE = 1000;

function isAddress(src: string | undefined): boolean {
  return src !== undefined && src !== "" && !/^(?:data:|about:|blob:|#)|\{/i.test(src);
}

/** The address that a script would put in `src`. */
export function lazySource(attributes: Attributes): string | undefined {
  return LAZY_SOURCES.map((name) => attributes.get(name)?.trim()).find(isAddress);
}

/** An address may hold commas, so a candidate ends only at white space, as in the HTML standard. */
function largestOf(srcset: string): string | undefined {
  let best: string | undefined;
  let bestSize = -1;
  let src: string | undefined;
  function offer(descriptor: string): void {
    const size = Number.parseFloat(descriptor) || 1;
    if (isAddress(src) && size > bestSize) [best, bestSize] = [src, size];
    src = undefined;
  }
  for (let word of srcset.split(/\s+/)) {
    if (src !== undefined) {
      const comma = word.indexOf(",");
      offer(word);
      word = comma < 0 ? "" : word.slice(comma + 1);
    }
    src = word.replace(/^,|,$/g, "") || undefined;
    if (word.endsWith(",")) offer("");
  }
  offer("");
  return best;
}

export function largestSource(attributes: Attributes): string | undefined {
  return SOURCE_SETS.map((name) => largestOf(attributes.get(name) ?? "")).find(isAddress);
}

function isPixel(attributes: Attributes): boolean {
  const style = attributes.get("style") ?? "";
  return ["width", "height"].every(
    (side) =>
      /^\s*[01](?:px)?\s*$/.test(attributes.get(side) ?? "") ||
      (style !== "" && new RegExp(`(?:^|[;\\s])${side}: ?[01]px`).test(style)),
  );
}

/** The picture that an img shows. `fromPicture` is what the sources of its picture element offer. */
export function imageSource(attributes: Attributes, fromPicture: string | undefined): string | undefined {
  const src = attributes.get("src")?.trim();
  const lazy = lazySource(attributes);
  if (lazy !== undefined || isPixel(attributes)) return lazy;
  const name = src?.slice(-200) ?? "";
  if (isAddress(src) && !PLACEHOLDER.test(name)) return src;
  const real = largestSource(attributes) ?? [attributes.get("data-url"), fromPicture].find(isAddress);
  if (real !== undefined || BARE_PLACEHOLDER.test(name)) return real;
  return isAddress(src) || (src?.length ?? 0) >= SMALLEST_INLINE_IMAGE ? src : undefined;
}

export function isImageFile(href: string): boolean {
  return href.length <= LIMITS.urlLength && IMAGE_FILE.test(href);
}

/** Icons and emoji are a part of the text, but no pictures of the page. An avatar is neither. */
export function imageRole(attributes: Attributes, src: string): "picture" | "icon" | "avatar" {
  const names = attributes.get("class") ?? "";
  const sides = ["width", "height"].flatMap(
    (side) => /^\s*(\d+)(?:px)?\s*$/.exec(attributes.get(side) ?? "")?.[1] ?? [],
  );
  const isLarge = sides.some((side) => Number(side) > LARGEST_AVATAR);
  if (AVATAR.name.test(names) || (!isLarge && AVATAR.address.test(src))) return "avatar";
  if (EMOJI.name.test(names) || (!isLarge && EMOJI.address.test(src))) return "icon";
  // A lazy loader may declare the size of its placeholder.
  const isSmall = sides.length > 0 && sides.every((side) => Number(side) <= LARGEST_ICON) && !isPixel(attributes);
  return isSmall ? "icon" : "picture";
}
