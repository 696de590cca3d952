import { displayPath } from "./identity";

export interface Parameter {
  name: string;
  value: string;
  /** As the URL spells it: `name=value`. */
  text: string;
}

export interface ParsedPath {
  pathname: string;
  parameters: Parameter[];
}

const SCRIPT = /\.(?:php\d?|aspx?|jsp|cgi|cfm|pl|do|action)$/i;

export function parsePath(path: string): ParsedPath {
  const mark = path.indexOf("?");
  if (mark < 0) return { pathname: path, parameters: [] };
  const pairs = path.slice(mark + 1).split("&");
  const parameters = pairs.filter(Boolean).map((text) => {
    const equals = text.indexOf("=");
    // In `?thread-5.html` the whole query is a value.
    return { name: displayPath(text.slice(0, Math.max(equals, 0))), value: text.slice(equals + 1), text };
  });
  return { pathname: path.slice(0, mark), parameters };
}

export function formatPath(pathname: string, parameters: readonly Parameter[]): string {
  return parameters.length === 0 ? pathname : `${pathname}?${parameters.map(({ text }) => text).join("&")}`;
}

/** The parameters of `path` that `base` lacks. */
export function addedParameters(path: ParsedPath, base: ParsedPath): Parameter[] {
  return path.parameters.filter(({ text }) => !base.parameters.some((own) => own.text === text));
}

/** A value as the visitor typed it. */
export function decodeValue(value: string): string {
  return new URLSearchParams(`v=${value}`).get("v") ?? "";
}

/**
 * The kind of address that a pathname is: a script stands for itself, and any other page for those at its depth in its
 * top folder. `/shop/boots/7` gives `/shop/*` followed by `/*`.
 */
export function sectionOf(pathname: string): string {
  if (SCRIPT.test(pathname) || pathname === "/") return pathname;
  const segments = pathname.replace(/\/$/, "").split("/").slice(1);
  return segments
    .map((segment, at) => (at === 0 && segments.length > 1 && !/\d/.test(segment) ? `/${segment}` : "/*"))
    .join("");
}

/** The same for URLs that differ only in their numbers. */
export function withoutNumbers(path: string): string {
  return path.replace(/(%[\dA-F]{2})|(?<==)-\d+|\d+/g, (_, percentCode) => percentCode ?? "#");
}
