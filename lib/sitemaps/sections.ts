import { displayPath } from "../urls/identity";
import { ownTitle, type SharedText } from "./shared-text";

/** The top-level folder of a path within the site's own folder; empty for a page beside the home page. */
export function topFolder(siteFolder: string, path: string): string {
  const end = path.indexOf("/", siteFolder.length);
  const query = path.indexOf("?");
  return end < 0 || (query >= 0 && query < end) ? "" : path.slice(siteFolder.length, end);
}

/** `press-releases` as a heading: "Press releases". */
export function folderHeading(folder: string): string {
  const [first = "", ...rest] =
    displayPath(folder)
      .replace(/[-_\s]+/g, " ")
      .trim() || folder;
  return first.toUpperCase() + rest.join("");
}

/** Groups pages by top-level folder, keeping their order, with those beside the home page first. */
export function bySection<Page extends { path: string }>(siteFolder: string, pages: Page[]): [string, Page[]][] {
  const placed = pages.map((page) => ({ page, folder: topFolder(siteFolder, page.path) }));
  // Many sites end every address with a slash, which does not make each page a section.
  const holdsMore = ({ page, folder }: (typeof placed)[number]): boolean =>
    page.path.length > siteFolder.length + folder.length + 1;
  const sections = new Map<string, Page[]>([["", []]]);
  for (const { folder } of placed.filter(holdsMore)) if (!sections.has(folder)) sections.set(folder, []);
  for (const { page, folder } of placed) (sections.get(folder) ?? sections.get(""))?.push(page);
  return [...sections].filter(([, section]) => section.length > 0);
}

/** A page with no title or heading is called by its address. */
export function pageName(title: string, url: string, shared: SharedText | undefined): string {
  return ownTitle(title, shared) || displayPath(url);
}
