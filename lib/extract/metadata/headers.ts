import type { Attributes } from "../html/attributes";
import type { HeaderLines } from "../types";

const LINK = /<([^<>]*)>((?:"[^"]*"|[^,"<])*)/g;
const PARAMETER = /;\s*([\w*-]+)\s*(?:=\s*(?:"([^"]*)"|([^;\s]*)))?/g;

export function headerLines(headers: HeaderLines, name: string): string[] {
  const value = headers[name];
  return typeof value === "string" ? [value] : (value ?? []);
}

/** Servers put raw UTF-8 in addresses, which arrives read as Latin-1. */
export function escapeRawBytes(line: string): string {
  return line.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The entries of the Link header, in the shape of link elements. */
export function headerLinks(headers: HeaderLines): Attributes[] {
  return headerLines(headers, "link").flatMap((line) =>
    [...line.matchAll(LINK)].map(([, href = "", parameters = ""]) => {
      const attributes = new Map([["href", escapeRawBytes(href)]]);
      for (const [, name = "", quoted, bare] of parameters.matchAll(PARAMETER)) {
        const key = name.toLowerCase();
        if (!attributes.has(key)) attributes.set(key, quoted ?? bare?.replace(/^'|'$/g, "") ?? "");
      }
      return attributes;
    }),
  );
}

/** The time of a response that has just arrived: by our clock, and by the server's if it gives one. */
export function responseTimes(headers: HeaderLines): number[] {
  const stated = Date.parse(headerLines(headers, "date")[0] ?? "");
  return Number.isNaN(stated) ? [Date.now()] : [Date.now(), stated];
}
