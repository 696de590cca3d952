import { dropTracking, escapePath, isPlainPath, normalizePath, pathStart } from "./identity";

interface Root {
  origin: string;
  folder: string;
}

/** Which addresses are a site's own. Plain data, so that it can go to another thread or machine. */
export interface Scope extends Root {
  /** In scope even when it is the folder without its final slash. */
  homePath: string;
  /** Where links count as the site's own: its address, its public address and their host aliases. */
  roots: Root[];
  /** Where the site is published, which for a staging copy is not where it is crawled. */
  published: Root;
  dropParameters: string[];
}

export interface Location {
  /** The page's identity. */
  path: string;
  /** As the site spelled it, escaped. */
  spelling: string;
}

/** The folder that an address stands for: `/blog` and `/blog/index.html` both mean `/blog/`. */
export function folderOf(pathname: string): string {
  if (pathname.endsWith("/")) return pathname;
  return /\.[a-z][a-z0-9]{1,4}$/i.test(pathname) ? pathname.slice(0, pathname.lastIndexOf("/") + 1) : `${pathname}/`;
}

/** The origin itself, then the same with and without `www.`, on http and https. */
export function originAliases(origin: string): string[] {
  const bare = origin.replace(/^https?:\/\/(?:www\.)?/, "");
  return [...new Set([origin, ...["https://", "https://www.", "http://", "http://www."].map((start) => start + bare)])];
}

function rootOf(url: string): Root {
  const { origin, pathname } = new URL(url);
  return { origin, folder: normalizePath(folderOf(pathname)) };
}

export function createScope(
  url: string,
  options: { homePath?: string; publicUrl?: string; dropParameters?: string[] } = {},
): Scope {
  const own = rootOf(url);
  const published = options.publicUrl ? rootOf(options.publicUrl) : own;
  // A bare public host stands for the same folder there.
  if (published.folder === "/" && options.publicUrl) published.folder = own.folder;
  const roots = (published === own ? [own] : [own, published]).flatMap(({ origin, folder }) =>
    originAliases(origin).map((alias) => ({ origin: alias, folder })),
  );
  const homePath = normalizePath(options.homePath ?? own.folder);
  return { ...own, homePath, roots, published, dropParameters: options.dropParameters ?? [] };
}

/** Swaps the first `from` folder's worth of segments for `to`. */
function moveFolder(path: string, from: string, to: string): string {
  if (from === to) return path;
  return (
    to +
    path
      .split("/")
      .slice(from.split("/").length - 1)
      .join("/")
  );
}

/** The page that an address from `resolveUrl` names, or nothing when it is out of scope. */
export function locate(scope: Scope, url: string): Location | undefined {
  const start = pathStart(url);
  const origin = url.slice(0, start);
  const rest = url.slice(start);
  if (scope.folder === "/" && origin === scope.origin && isPlainPath(rest)) return { path: rest, spelling: rest };
  for (const root of scope.roots) {
    if (root.origin !== origin) continue;
    const spelling = escapePath(dropTracking(rest, scope.dropParameters));
    const path = normalizePath(spelling);
    if (root.folder === scope.folder) {
      if (path.startsWith(root.folder) || path === scope.homePath) return { path, spelling };
    } else if (path.startsWith(root.folder)) {
      const move = (own: string): string => moveFolder(own, root.folder, scope.folder);
      return { path: move(path), spelling: move(spelling) };
    }
  }
  return undefined;
}

type PagePath = { path: string; spelling?: string | null };

/** The address that a page is fetched from. */
export function crawlUrl(scope: Scope, page: PagePath): string {
  return scope.origin + (page.spelling ?? page.path);
}

/** The address that every output gives a page. */
export function publicUrl(scope: Scope, page: PagePath): string {
  return scope.published.origin + moveFolder(page.spelling ?? page.path, scope.folder, scope.published.folder);
}

/** The public address of the site's folder, where its files belong. */
export function publicRoot(scope: Scope): string {
  return scope.published.origin + scope.published.folder;
}
