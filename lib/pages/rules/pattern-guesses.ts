import { normalizePath } from "../../urls/identity";

const MOST_ALTERNATIVES = 20;
/** A scheme and host, or a host alone, as in `example.com/tag/`. */
const ORIGIN = /^(?:(?:[\w*?]+:)?\/\/[^/]*|(?:[\w*-]+(?:\.[\w-]+)+|localhost)(?::\d+)?(?=\/))/;
/** What stands for varying text in a regular expression: a class or a dot, with any quantifier. */
const VARYING = /(?:\\[dws]|\[[^\]]*\])(?:[*+?]|\{[\d,]+\})?\??|(?<!\\)\.[*+]\??/gi;

/** `/(tag|author)/`, `/{tag,author}/` and `/tag/,/author/` each give two patterns. */
function alternatives(pattern: string): string[] {
  const group = /\((?:\?:)?([^()]*)\)\??|\{([^{}]*)\}/.exec(pattern);
  if (!group) return pattern.split(/\||[,;\s]\s*(?=[/*^])/);
  const [before, after] = [pattern.slice(0, group.index), pattern.slice(group.index + group[0].length)];
  const found: string[] = [];
  for (const choice of (group[1] ?? group[2] ?? "").split(/[|,]/)) {
    if (found.length < MOST_ALTERNATIVES) found.push(...alternatives(before + choice + after));
  }
  return found;
}

function toGlob(alternative: string): string {
  const unanchored = alternative.trim().replace(/^\^|\$$/g, "");
  const plain = unanchored
    .replace(/\\(\W)/g, "$1")
    .replaceAll("\\", "/")
    .replace(/\/\?$/, "");
  return normalizePath(plain.replace(ORIGIN, "").replace(/#.*/, ""));
}

/** Translates a regular expression, a list or a full URL into `*` patterns. */
export function globsFor(typed: string): string[] {
  const unquoted = typed.trim().replace(/^(["'])(.*)\1$/, "$2");
  return alternatives(unquoted.replace(VARYING, "*"))
    .slice(0, MOST_ALTERNATIVES)
    .map(toGlob)
    .filter((glob) => /\w/.test(glob));
}

/** Patterns that someone who typed `glob` may have meant, narrowest first. `folder` is the site's. */
export function widenings(glob: string, folder: string): string[] {
  const inner = glob.replace(/^\/|\/\**$/g, "");
  const fromRoot = [`/${inner}/*`, glob, `/${inner}`, `/${inner}/`];
  const candidates = [
    ...(inner.includes("*") ? [glob, ...fromRoot] : fromRoot),
    ...fromRoot.map((path) => folder + path.replace(/^\//, "")),
    ...[`*/${inner}/*`, `*/${inner}`, `/${inner}*`, `*${inner}`, `*${inner}*`, `*${inner.replace(/^\**[?&]/, "")}*`],
  ];
  return candidates.map((pattern) => pattern.replace(/^(?![/*])/, "/").replace(/\*+/g, "*"));
}
