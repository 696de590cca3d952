import { displayPath } from "../urls/identity";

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
  const sections = new Map<string, Page[]>([["", []]]);
  for (const page of pages) {
    const folder = topFolder(siteFolder, page.path);
    const section = sections.get(folder);
    if (section) section.push(page);
    else sections.set(folder, [page]);
  }
  return [...sections].filter(([, section]) => section.length > 0);
}

/** A page with no title or heading is called by its address. */
export function pageName(title: string, url: string): string {
  return title || displayPath(url);
}
