import { AppError } from "../../base/errors";
import { LIMITS } from "../../base/limits";
import { resolveUrl } from "../../urls/identity";
import { type Location, locate, type Scope } from "../../urls/scope";

export type TypedUrl =
  ({ kind: "page" } & Location) | { kind: "not-an-address" | "other-site" | "other-folder" | "too-long" };

const FILE_NAME = /^[^/?#]+\.(?:x?html?|php\d?|aspx?|jsp|cfm|pdf|txt|xml|docx?|md)(?:[?#]|$)/i;
const HOST_FIRST = /^(?:(?:[\p{L}\p{N}-]+\.)+[\p{L}][\p{L}\p{N}-]+|localhost|\d+(?:\.\d+){3})(?::\d+)?(?:[/?#]|$)/u;

/** Without the invisible characters, quotes and list marks that come along with a pasted address. */
export function tidyAddress(typed: string): string {
  return typed
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, "")
    .trim()
    .replace(/^(?:[-*•]|\d+[.)])\s+/, "")
    .replace(/^[<"'“‘«](?=\S*[/.]|\p{L}+.$)(.*)[>"'”’»]$/u, "$1")
    .replace(/^'(?=\/|https?:)/i, "")
    .trim();
}

/** Whether text can hardly be anything but an address. */
export function isPlainlyAddress(text: string): boolean {
  return /^(?:https?:\/\/|\/(?!\s)|www\.)/i.test(text);
}

/** The whole address that typed text stands for, on any host. */
export function typedAddress(scope: Scope, typed: string): string | undefined {
  const text = tidyAddress(typed);
  if (/^https?:\/\//i.test(text)) return resolveUrl(text);
  const base = scope.origin + scope.folder;
  if (/^[/?]/.test(text)) return resolveUrl(text, base);
  if (HOST_FIRST.test(text) && !FILE_NAME.test(text)) return resolveUrl(`//${text}`, base);
  // A path without its first slash, but not a word, a sentence, a number or a date.
  const pathLike =
    (/[/?]/.test(text) || FILE_NAME.test(text)) && /\p{L}/u.test(text) && !/\s|^[^/?]*:|^#|^n\/a$/i.test(text);
  if (!pathLike) return undefined;
  return resolveUrl(`/${text}`.startsWith(scope.folder) ? `/${text}` : text, base);
}

/** Reads an address as people type, paste or save it: in full, without its scheme, or as a bare path. */
export function parseTypedUrl(scope: Scope, typed: string): TypedUrl {
  const url = typedAddress(scope, typed);
  if (!url) return { kind: "not-an-address" };
  const location = locate(scope, url);
  if (!location) {
    return { kind: scope.roots.some(({ origin }) => url.startsWith(`${origin}/`)) ? "other-folder" : "other-site" };
  }
  if (scope.origin.length + location.spelling.length > LIMITS.urlLength) return { kind: "too-long" };
  return { kind: "page", ...location };
}

export const NOT_A_PAGE: Record<Exclude<TypedUrl["kind"], "page">, string> = {
  "not-an-address": "This is not a URL. Give it in full, or as a path that starts with /.",
  "other-site": "This URL is on another site.",
  "other-folder": "This URL is outside the folder that the site was registered with.",
  "too-long": "This URL is longer than the 2,047 characters that a sitemap allows.",
};

/** The page that typed text names, or an error that says why it names none. */
export function locateTypedUrl(scope: Scope, text: string): Location {
  const typed = parseTypedUrl(scope, text);
  if (typed.kind === "page") return typed;
  throw new AppError("not-a-page", { message: NOT_A_PAGE[typed.kind], remedy: "Give a URL on this site." });
}
