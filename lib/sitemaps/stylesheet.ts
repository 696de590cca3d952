import { XML_HEAD } from "../xml/write";
import type { FileKind } from "./kinds";

// The selectors never spell a root element's name, since some readers tell an index from a sitemap by searching for it.
// A phone lays out an XML file 980 pixels wide and shrinks it, which the last rule makes up for.
const COMMON = `
:root{display:block;color-scheme:light dark;max-width:60em;margin:auto;padding:1.5em 1em;font:1em/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
:root:before{display:block;margin-bottom:.5em;font-size:1.75em;font-weight:700}
:root:after{display:block;padding-top:.6em;opacity:.7}
:root *{display:block}
:root>*{counter-increment:n;padding:.6em 0;border-bottom:1px solid #8884}
:root>*>*+*{font-size:.85em;opacity:.7}
loc{user-select:all}
@media(min-width:900px) and (max-device-width:600px){:root{font-size:40px}}`;

const titled = (heading: string, counted: string): string =>
  `:root:before{content:'${heading}'}:root:after{content:'${counted}: ' counter(n)}`;
const label = (element: string, text: string): string => `${element}:before{content:'${text} '}`;
const UPDATED = label("lastmod", "Updated");

const STYLES: Partial<Record<FileKind, string[]>> = {
  index: [titled("Sitemap index", "Sitemaps"), UPDATED],
  pages: [
    titled("Page sitemap", "URLs"),
    UPDATED,
    label("changefreq", "Changes"),
    label("priority", "Priority"),
    "link:before{content:attr(hreflang) ': ' attr(href)}",
  ],
  images: [titled("Image sitemap", "Pages"), "image{display:list-item!important;margin-left:1.5em}"],
  videos: [
    titled("Video sitemap", "Pages"),
    "video{margin:.5em 0 0 1em}title{font-weight:700}:root thumbnail_loc{display:none}",
    "duration:after{content:' seconds'}",
    label("publication_date", "Published"),
  ],
  news: [
    titled("News sitemap", "Articles"),
    "title{font-weight:700}:root language{display:none}",
    label("publication_date", "Published"),
  ],
};

/**
 * The line that has a browser show a file of this kind as a list. It holds the CSS itself, so no delivery has another
 * file to carry. Feeds have none: browsers ignore it under their content types, and some readers look for the root
 * element only at the very start.
 */
export function stylesheetLine(kind: FileKind): string {
  const rules = STYLES[kind];
  if (!rules) return "";
  const css = COMMON.replaceAll("\n", "") + rules.join("");
  return `<?xml-stylesheet type="text/css" href="data:text/css,${css.replace(/[ "#%&<>]/g, encodeURIComponent)}"?>\n`;
}

export function withStylesheet(xml: string, line: string): string {
  return XML_HEAD + line + xml.slice(XML_HEAD.length);
}

export function withoutStylesheet(xml: string): string {
  return xml.replace(/<\?xml-stylesheet type="text\/css" href="data:[^"]*"\?>\n/, "");
}
