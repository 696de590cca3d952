import { pathStart } from "../urls/identity";
import { crawlUrl, locate, publicUrl, type Scope } from "../urls/scope";

export function originOf(url: string): string {
  return url.slice(0, pathStart(url));
}

export function pathOf(url: string): string {
  return url.slice(pathStart(url));
}

/** The site's address or its public one, with or without `www.`, over http or https. */
export function isOwnOrigin({ roots }: Scope, origin: string): boolean {
  return roots.some((root) => root.origin === origin);
}

/** Where to ask for a URL. A site that is crawled as a staging copy answers there for its public address. */
export function urlToAsk(scope: Scope, url: string): string {
  const origin = originOf(url);
  if (scope.published.origin === scope.origin || origin === scope.origin || !isOwnOrigin(scope, origin)) return url;
  const page = locate(scope, url);
  return page && scope.published.folder !== scope.folder ? crawlUrl(scope, page) : scope.origin + pathOf(url);
}

/** The opposite of `urlToAsk`. */
export function asPublished(scope: Scope, url: string): string {
  if (scope.published.origin === scope.origin || originOf(url) !== scope.origin) return url;
  const path = pathOf(url);
  return path.startsWith(scope.folder) ? publicUrl(scope, { path }) : scope.published.origin + path;
}
