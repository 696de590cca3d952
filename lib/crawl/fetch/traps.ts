import { LIMITS } from "../../base/limits";
import { formatCount } from "../../base/words";
import type { Verdict } from "../../listing/reasons";
import { displayPath } from "../../urls/identity";
import { parsePath } from "../../urls/query";

export interface Trap {
  cause: string;
  /** A pattern that covers the series. */
  pattern?: string;
  /** It holds even for a page that the site's sitemap names. */
  absolute?: true;
}

interface Candidate {
  path: string;
  depth: number;
  hops: number;
}

function repeatedSegment(pathname: string): Trap | undefined {
  const segments = pathname.split("/");
  if (segments.length <= LIMITS.segmentRepeats + 1) return undefined;
  const places = new Map<string, number[]>();
  for (const [i, segment] of segments.entries()) {
    // The empty ones at either end are just the first and the final slash.
    if (segment === "" && (i === 0 || i === segments.length - 1)) continue;
    const seen = [...(places.get(segment) ?? []), i];
    places.set(segment, seen);
    if (seen.length > LIMITS.segmentRepeats) {
      const cause = `“${displayPath(segment)}/” is repeated more than ${LIMITS.segmentRepeats} times in the path.`;
      const between = seen[1] === (seen[0] ?? 0) + 1 ? "/" : "/*/";
      return { cause, pattern: `*/${seen.map(() => segment).join(between)}/*` };
    }
  }
  return undefined;
}

export function isTooDeep({ depth, hops }: Omit<Candidate, "path">): boolean {
  return depth > LIMITS.clicksFromHome || hops > LIMITS.redirects;
}

/** Whether a URL's shape or place shows it to be one of an endless series. */
export function findTrap({ path, depth, hops }: Candidate, originLength: number): Trap | undefined {
  if (originLength + path.length > LIMITS.urlLength) {
    return { cause: `The URL is longer than ${formatCount(LIMITS.urlLength)} characters.`, absolute: true };
  }
  if (hops > LIMITS.redirects) return { cause: `It lies behind more than ${LIMITS.redirects} redirects in a row.` };
  if (depth > LIMITS.clicksFromHome) {
    const cause = `It is more than ${formatCount(LIMITS.clicksFromHome)} clicks from the home page.`;
    return { cause, pattern: /\d/.test(path) ? path.replace(/\d(?:[\d/-]*\d)?/g, "*") : undefined };
  }
  return repeatedSegment(path.split("?", 1)[0] ?? "");
}

/** For a URL whose family has given nothing listable for too long, on a site without Clean-up. */
export function familyTrap(path: string): Trap {
  const { pathname, parameters } = parsePath(path);
  const names = new Set(parameters.map(({ text }) => text.slice(0, text.indexOf("=") + 1)));
  return {
    cause: `${LIMITS.unlistableVariants} variants of ${displayPath(pathname)} could not go in the sitemap.`,
    pattern: `${pathname}?${[...names].map((name) => `${name}*`).join("&")}`,
  };
}

/** For a URL that acts when it is requested. One that is out for another reason keeps that reason. */
export function actionTrap({ verdict }: { verdict: Verdict }): Trap | undefined {
  const cause = "Requesting it would act on the site, as adding to a cart or signing out does.";
  return verdict === "listed" || verdict === "unchecked" || verdict === "trap" ? { cause } : undefined;
}
