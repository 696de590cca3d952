import type { Attributes } from "../html/attributes";

const LAZY_SOURCES = [
  "data-src",
  "data-lazy-src",
  "data-original",
  "data-lazy",
  "data-lazyload",
  "data-echo",
  "data-url",
];
const SOURCE_SETS = ["srcset", "data-srcset", "data-lazy-srcset"];
const PLACEHOLDER =
  /(?:^|[/_.-])(?:blank|spacer|placeholder|pixel|px|loading|loader|spinner|lazy(?:load)?|transparent|empty|clear|dummy|gr[ae]y|lqip|1x1|1px)(?:[_.-]?\w{0,12})\.(?:gif|png|svg|jpe?g|webp)(?:$|\?)/i;
/** Shorter data addresses are placeholders, not pictures. */
const SMALLEST_INLINE_IMAGE = 1000;

function isAddress(src: string | undefined): boolean {
  return src !== undefined && src !== "" && !/^(?:data:|about:|blob:|#)/i.test(src);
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
  if (isPixel(attributes)) return lazySource(attributes);
  if (isAddress(src) && !PLACEHOLDER.test(src?.slice(-200) ?? "")) return src;
  const real = lazySource(attributes) ?? largestSource(attributes) ?? fromPicture;
  return real ?? (isAddress(src) || (src?.length ?? 0) >= SMALLEST_INLINE_IMAGE ? src : undefined);
}
