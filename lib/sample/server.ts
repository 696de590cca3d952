import { once } from "node:events";
import http, { type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { log } from "../base/log";
import { SAMPLE_SEARCH_CONSOLE } from "../coverage/search-console";
import { liveFiles, sitemapUrls } from "../deliver/live-files";
import { readStored } from "../files/store";
import { findSite, type Site } from "../sites/site";
import { findSampleSiteId } from "../store/sites";
import { normalizePath } from "../urls/identity";
import { PHOTOS, REDIRECTS } from "./content";
import { samplePages } from "./pages";
import { drawLoaf } from "./pictures";
import { photoPath, renderPage, renderReceived, VIDEO_PATH } from "./render";
import { hubStandIn } from "./stand-ins/hub";
import { indexNowStandIn } from "./stand-ins/indexnow";
import { searchConsoleStandIn } from "./stand-ins/search-console";
import { RISING_LOAF } from "./video";

export const STAND_INS = { page: "/stand-ins/", indexnow: "/stand-ins/indexnow", websub: "/stand-ins/hub" };

const HTML = "text/html; charset=utf-8";
const NOT_FOUND = { path: "/404", title: "Page not found", text: "There is no such page in this bakery." };

interface Answer {
  status?: number;
  type: string;
  body: string | Buffer;
  location?: string;
}

export function sampleOrigin(port: number): string {
  return `http://127.0.0.1:${port}`;
}

export function findSampleSite(): Site | undefined {
  const id = findSampleSiteId();
  return id === undefined ? undefined : findSite(id);
}

/** The site's robots.txt and its published files, as a delivery to its root would leave them. */
function publishedAnswer(path: string): Answer | undefined {
  const site = findSampleSite();
  const files = site ? liveFiles(site) : [];
  if (path === "/robots.txt") {
    const sitemaps = site?.liveVersion ? sitemapUrls(site).map((url) => `\nSitemap: ${url}`) : [];
    const body = `User-agent: *\nDisallow: /staff/\nDisallow: ${STAND_INS.page}\n${sitemaps.join("")}\n`;
    return { type: "text/plain; charset=utf-8", body };
  }
  const file = files.find(({ name }) => `/${name}` === path);
  return file && { type: file.contentType, body: readStored(file.hash) };
}

function siteAnswer(path: string, origin: string): Answer {
  const location = REDIRECTS[path];
  if (location) return { status: 301, type: HTML, body: "", location };
  if (path === VIDEO_PATH) return { type: "video/webm", body: RISING_LOAF };
  const photo = PHOTOS.find(([name]) => photoPath(name) === path);
  if (photo) return { type: "image/png", body: drawLoaf(photo[2]) };
  const pages = samplePages();
  const page = pages.find((each) => each.path === path);
  if (page) return { type: HTML, body: renderPage(page, pages, origin) };
  return publishedAnswer(path) ?? { status: 404, type: HTML, body: renderPage(NOT_FOUND, pages, origin) };
}

function sampleListener(origin: string): RequestListener {
  const indexNow = indexNowStandIn({ origins: () => [origin] });
  const hub = hubStandIn({ origins: () => [origin] });
  const searchConsole = searchConsoleStandIn(origin);
  const standInAnswer = (path: string): Answer | undefined => {
    const received = { indexNow: indexNow.received, hub: hub.received };
    if (path === STAND_INS.page) return { type: HTML, body: renderReceived(received) };
    return path === `${STAND_INS.page}received.json`
      ? { type: "application/json", body: JSON.stringify(received) }
      : undefined;
  };
  return (request: IncomingMessage, response: ServerResponse) => {
    const path = normalizePath(request.url ?? "/");
    if (path.split("?")[0] === STAND_INS.indexnow) return void indexNow.handle(request, response);
    if (path === STAND_INS.websub) return void hub.handle(request, response);
    if (path.startsWith(SAMPLE_SEARCH_CONSOLE)) return void searchConsole.handle(request, response);
    try {
      const { status = 200, type, body, location } = standInAnswer(path) ?? siteAnswer(path, origin);
      const headers = { "content-type": type, "x-content-type-options": "nosniff", ...(location && { location }) };
      response.writeHead(status, headers).end(body);
    } catch (error) {
      log.error("sample.failed", { path, error });
      response.writeHead(500).end();
    }
  };
}

/** Serves the sample site and its stand-ins on loopback. Rejects when the port is taken. */
export async function listenAsSample(port: number): Promise<http.Server> {
  const server = http.createServer(sampleListener(sampleOrigin(port))).listen(port, "127.0.0.1");
  await once(server, "listening");
  return server;
}
