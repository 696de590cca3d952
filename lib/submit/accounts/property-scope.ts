import { originAliases } from "../../urls/scope";

/** Whether a property takes in `url`. A bare domain stands for all its schemes and subdomains. */
export function covers(property: string, url: string): boolean {
  // Yandex writes https:example.com:443, which the URL parser reads as it would with the slashes.
  const prefix = URL.parse(/^https?:/i.test(property) ? property : "")?.href;
  if (prefix) return url.startsWith(prefix.endsWith("/") ? prefix : `${prefix}/`);
  const domain = URL.parse(`http://${property.replace(/^sc-domain:/, "")}`)?.hostname;
  const { hostname } = new URL(url);
  return hostname === domain || hostname.endsWith(`.${domain}`);
}

/** The same, for an engine that lists a site once for all its `www.` and `https` aliases. */
export function coversAnyAlias(property: string, url: string): boolean {
  const { origin, pathname } = new URL(url);
  return originAliases(origin).some((alias) => covers(property, alias + pathname));
}
