import { escapeUTF8 as escapeHtml } from "entities";
import { plural } from "../base/words";
import { PHOTOS, SITE_NAME } from "./content";
import type { DatedPage } from "./pages";
import { PICTURE } from "./pictures";
import type { HubMessage } from "./stand-ins/hub";
import type { IndexNowMessage } from "./stand-ins/indexnow";
import type { StandIn } from "./stand-ins/stand-in";

export const VIDEO_PATH = "/media/rising-loaf.webm";

const MENU: [path: string, label: string][] = [
  ["/breads/", "Breads"],
  ["/recipes/", "Recipes"],
  ["/journal/", "Journal"],
  ["/news/", "News"],
  ["/gallery/", "Gallery"],
  ["/about/", "About"],
  ["/visit/", "Visit"],
];

const STYLE = `body{margin:0 auto;max-width:44rem;padding:0 1rem;font:18px/1.6 Georgia,serif;color:#33261c;background:#fdf9f2}
a{color:#8f3f12}nav{display:flex;flex-wrap:wrap;gap:0 1rem;padding:1rem 0;border-bottom:1px solid #e3d6c3}
nav a:first-child{font-weight:bold;margin-right:auto;text-decoration:none}figure{display:inline-block;margin:0 .5rem 1rem 0}
img,video{max-width:100%;height:auto;border-radius:4px}figcaption,footer{font:14px/1.5 system-ui,sans-serif;color:#66564a}
footer{margin-top:3rem;padding:1rem 0;border-top:1px solid #e3d6c3}`;

export function photoPath(name: string): string {
  return `/media/${name}.png`;
}

function link([path, label]: [string, string]): string {
  return `<a href="${escapeHtml(path)}">${escapeHtml(label)}</a>`;
}

function figure([name, caption]: (typeof PHOTOS)[number]): string {
  const size = `width="${PICTURE.width}" height="${PICTURE.height}"`;
  return `<figure><img src="${photoPath(name)}" alt="${caption}" ${size}><figcaption>${caption}</figcaption></figure>`;
}

function field([label, type]: [string, string]): string {
  return `<p><label>${label} <input type="${type}"></label></p>`;
}

function isoDate(time: number | undefined): string | undefined {
  return time === undefined ? undefined : new Date(time).toISOString();
}

function structuredData(page: DatedPage, origin: string): object | undefined {
  const dates = { datePublished: isoDate(page.published), dateModified: isoDate(page.modified) };
  const publisher = { "@type": "Organization", name: SITE_NAME };
  if (page.kind === "news") return { "@type": "NewsArticle", headline: page.title, publisher, ...dates };
  if (page.kind === "article") return { "@type": "Article", headline: page.title, publisher, ...dates };
  if (page.kind !== "video") return page.modified === undefined ? undefined : { "@type": "WebPage", ...dates };
  const video = {
    "@type": "VideoObject",
    name: page.title,
    description: page.text,
    thumbnailUrl: origin + photoPath("sourdough"),
    contentUrl: origin + VIDEO_PATH,
    uploadDate: dates.datePublished,
    duration: "PT2S",
  };
  return { "@type": "WebPage", ...dates, video };
}

function head(page: DatedPage, origin: string): string[] {
  const data = structuredData(page, origin);
  const json = JSON.stringify({ "@context": "https://schema.org", ...data }).replaceAll("<", "\\u003c");
  const alternate = ([language, path]: [string, string]): string =>
    `<link rel="alternate" hreflang="${language}" href="${origin}${path}">`;
  return [
    `<title>${escapeHtml(page.kind === "home" ? page.title : `${page.title} – ${SITE_NAME}`)}</title>`,
    `<meta name="description" content="${escapeHtml(page.text.split("\n")[0] ?? "")}">`,
    `<meta property="og:site_name" content="${SITE_NAME}">`,
    page.noindex ? '<meta name="robots" content="noindex">' : "",
    page.canonical ? `<link rel="canonical" href="${origin}${page.canonical}">` : "",
    ...Object.entries(page.translations ?? {}).map(alternate),
    data ? `<script type="application/ld+json">${json}</script>` : "",
  ];
}

function main(page: DatedPage, pages: DatedPage[]): string[] {
  const folder = page.path.split("?")[0] ?? "";
  const below = pages.filter(({ path, kind }) => kind !== "listing" && path.startsWith(folder));
  const news = pages.filter(({ kind }) => kind === "news").sort((a, b) => (b.published ?? 0) - (a.published ?? 0));
  const named = page.kind === "home" ? news.slice(0, 2) : page.kind === "listing" ? below : [];
  const links = [...named.map(({ path, title }): [string, string] => [path, title]), ...(page.links ?? [])];
  const photos = PHOTOS.filter(([name]) => page.kind === "gallery" || page.path === `/breads/${name}/`);
  const video = `<video controls width="384" src="${VIDEO_PATH}" poster="${photoPath("sourdough")}"></video>`;
  return [
    `<h1>${escapeHtml(page.title)}</h1>`,
    ...page.text.split(/\r?\n\s*\n/).map((paragraph) => `<p>${escapeHtml(paragraph)}</p>`),
    ...photos.map(figure),
    page.kind === "video" ? video : "",
    page.fields ? `<form>${page.fields.map(field).join("")}</form>` : "",
    links.length > 0 ? `<ul>${links.map((each) => `<li>${link(each)}</li>`).join("")}</ul>` : "",
  ];
}

export function renderPage(page: DatedPage, pages: DatedPage[], origin: string): string {
  const lines = [
    "<!doctype html>",
    `<html lang="${page.language ?? "en"}">`,
    '<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    ...head(page, origin),
    `<style>${STYLE}</style></head>`,
    `<body><header><nav>${link(["/", SITE_NAME])} ${MENU.map(link).join(" ")}</nav></header>`,
    "<main>",
    ...main(page, pages),
    "</main>",
    `<footer>This bakery is made up: it is Mapwright's sample site. ${link(["/privacy/", "Privacy"])} ·`,
    `${link(["/fr/visite/", "En français"])}</footer></body></html>`,
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

interface Received {
  indexNow: StandIn<IndexNowMessage>["received"];
  hub: StandIn<HubMessage>["received"];
}

function messageList(messages: { at: number; status: number; lines: string[] }[]): string {
  const item = ({ at, status, lines }: (typeof messages)[number]): string =>
    `<li>${new Date(at).toUTCString()}, status code ${status}<br>${lines.map((line) => escapeHtml(line)).join("<br>")}</li>`;
  return messages.length > 0 ? `<ol reversed>${messages.toReversed().map(item).join("")}</ol>` : "<p>Nothing yet.</p>";
}

/** What the stand-ins have been told since the worker started. */
export function renderReceived({ indexNow, hub }: Received): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>What the stand-ins received</title><style>${STYLE}li{overflow-wrap:anywhere}</style></head>
<body><main><h1>What the stand-ins received</h1>
<p>These are local imitations: no search engine hears of the sample site. They forget when Mapwright restarts.</p>
<h2>IndexNow stand-in</h2>
<p>It fetches the key file from the site before it accepts a URL.</p>
${messageList(indexNow.map((message) => ({ ...message, lines: message.urls })))}
<h2>WebSub hub stand-in</h2>
<p>It fetches each feed that it is told of.</p>
${messageList(hub.map((message) => ({ ...message, lines: [...message.feeds, plural(message.entries, "entry", "entries")] })))}
</main></body></html>
`;
}
