import type { ClientOptions } from "../../http/client";
import { siteClientOptions } from "../../sites/access";
import type { Site } from "../../sites/site";

/** The request headers that each level leaves out, from the fewest credentials to all of them. */
const OMITTED = {
  none: /^/,
  headers: /^(authorization|cookie)$/,
  password: /^cookie$/,
  all: /^$/,
};

/** How much of a site's access settings goes with a request. */
export type CredentialLevel = keyof typeof OMITTED;

const LEVELS = Object.keys(OMITTED) as CredentialLevel[];

export function exceeds(level: CredentialLevel, other: CredentialLevel): boolean {
  return LEVELS.indexOf(level) > LEVELS.indexOf(other);
}

/** The names of the request headers that carry the site's credentials at this level. */
export function headersSent(site: Site, level: CredentialLevel): string[] {
  return Object.keys(clientOptionsFor(site, level).trusted?.headers ?? {});
}

/** "none", then each level that sends more than the one before it. The last is "all" if the site has any credentials. */
export function levelsOf(site: Site): CredentialLevel[] {
  const byCount = new Map(LEVELS.map((level) => [headersSent(site, level).length, level]));
  return [...byCount.set(0, "none").values()];
}

export function clientOptionsFor(site: Site, level: CredentialLevel): ClientOptions {
  const { trusted, ...options } = siteClientOptions(site);
  const headers = Object.entries(trusted?.headers ?? {}).filter(([name]) => !OMITTED[level].test(name));
  return { ...options, trusted: trusted && { ...trusted, headers: Object.fromEntries(headers) } };
}
