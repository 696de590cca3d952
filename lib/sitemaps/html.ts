import { GENERATOR_MARK } from "../base/version";
import { escapeMarkup } from "../xml/write";
import { bySection, folderHeading } from "./sections";

/** A page holds 2,000 links, of which three may lead to the first, previous and next pages. */
export const HTML_LIMIT = { count: 2000 - 3, bytes: Number.POSITIVE_INFINITY };

const STYLE = `:root{color-scheme:light dark;--text:#1e1e1e;--muted:#5c6066;--link:#2145d6;--line:#dcdcde;--page:#fff}
@media(prefers-color-scheme:dark){:root{--text:#ececee;--muted:#a7aaad;--link:#9db1ff;--line:#3c3f44;--page:#17181a}}
body{max-width:68rem;margin:0 auto;padding:2rem 1.25rem;font:1rem/1.5 system-ui,sans-serif;color:var(--text);background:var(--page)}
h1{margin:0;font-size:2rem;line-height:1.2}header p{margin:.25rem 0 2rem;color:var(--muted)}
h2{margin:2rem 0 .75rem;padding-top:1rem;border-top:1px solid var(--line);font-size:1.2rem}
ul{margin:0;padding:0;list-style:none;columns:18rem;column-gap:2.5rem}li{padding:.25rem 0;break-inside:avoid}
h1,h2,li{overflow-wrap:anywhere}a{color:var(--link);text-decoration:none}a:hover,a:focus{text-decoration:underline}
nav{display:flex;gap:1.5rem;justify-content:center;margin-top:2.5rem;padding-top:1rem;border-top:1px solid var(--line)}`;

interface HtmlPage {
  siteName: string;
  language: string;
  siteFolder: string;
  part: number;
  last: boolean;
  nameOf(part: number): string;
}

export function htmlLink(url: string, title: string): string {
  return `<li><a href="${escapeMarkup(url)}">${escapeMarkup(title)}</a></li>\n`;
}

/** Numbers and arrows, which read the same in any language. */
function pager({ part, last, nameOf }: HtmlPage): string {
  if (part === 1 && last) return "";
  const links = [
    part > 2 ? `<a href="${nameOf(1)}">1</a>` : "",
    part > 1 ? `<a rel="prev" href="${nameOf(part - 1)}">← ${part - 1}</a>` : "",
    `<strong aria-current="page">${part}</strong>`,
    last ? "" : `<a rel="next" href="${nameOf(part + 1)}">${part + 1} →</a>`,
  ];
  return `<nav>${links.join("")}</nav>\n`;
}

/** `links` hold what `htmlLink` gave. */
export function htmlSitemap(page: HtmlPage, links: { path: string; text: string }[]): string {
  const name = escapeMarkup(page.siteName);
  const heading = page.part > 1 ? `Sitemap (${page.part})` : "Sitemap";
  const sections = bySection(page.siteFolder, links).map(([folder, section]) => {
    const title = folder && `<h2>${escapeMarkup(folderHeading(folder))}</h2>\n`;
    return `<section>\n${title}<ul>\n${section.map((link) => link.text).join("")}</ul>\n</section>\n`;
  });
  return `<!doctype html>
${GENERATOR_MARK}
<html${page.language && ` lang="${escapeMarkup(page.language)}"`} dir="auto">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex, follow">
<title>${heading} – ${name}</title>
<style>
${STYLE}
</style>
</head>
<body>
<header><h1>${name}</h1><p>${heading}</p></header>
<main>
${sections.join("")}</main>
${pager(page)}</body>
</html>
`;
}
