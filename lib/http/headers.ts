import { SECOND } from "../base/clock";
import { LIMITS } from "../base/limits";
import type { HeaderLines } from "../extract/types";

/** The first line of a header. */
export function header(headers: HeaderLines, name: string): string | undefined {
  const value = headers[name];
  return Array.isArray(value) ? value[0] : value;
}

/** Where a redirect leads. Servers put raw UTF-8 in this header, which arrives read as Latin-1. */
export function redirectLocation(status: number, headers: HeaderLines): string | undefined {
  const location = status >= 300 && status < 400 && status !== 304 ? header(headers, "location") : undefined;
  return location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The wait that Retry-After asks for, in milliseconds and within the limit. */
export function retryAfter(headers: HeaderLines, now = Date.now()): number | undefined {
  const value = header(headers, "retry-after")?.trim() ?? "";
  const wait = /^\d+(\.\d+)?$/.test(value) ? Number(value) * SECOND : Date.parse(value) - now;
  return Number.isNaN(wait) ? undefined : Math.min(Math.max(wait, 0), LIMITS.retryAfter);
}

/** One Cookie header from two. Where both have a name, the first one's value stands. */
export function joinCookies(first: string, second: string): string {
  const nameOf = (pair: string): string | undefined => pair.split("=", 1)[0]?.trim();
  const taken = first.split(";").map(nameOf);
  return [first, ...second.split(/;\s*/).filter((pair) => !taken.includes(nameOf(pair)))].join("; ");
}

/** Whether a Content-Security-Policy keeps a browser from using a stylesheet in a `data:` URL. Every policy has a say. */
export function blocksDataStyles(headers: HeaderLines): boolean {
  const policies = [headers["content-security-policy"] ?? []].flat().join(",").toLowerCase().split(",");
  return policies.some((policy) => {
    const directives = policy.split(";").map((directive) => directive.trim().split(/\s+/));
    const [deciding] = ["style-src-elem", "style-src", "default-src"].flatMap((wanted) =>
      directives.filter(([name]) => name === wanted),
    );
    return deciding !== undefined && !deciding.includes("data:");
  });
}
