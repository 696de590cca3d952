import { COMMAND_LINE } from "@/lib/activity/record";
import { beginCrawl, getCrawl } from "@/lib/crawl/crawls";
import { runCrawl } from "@/lib/crawl/run";
import { publishSite } from "@/lib/publish/publish";
import { ensureSite, getSite, updateSettings } from "@/lib/sites/site";
import { sql } from "@/lib/store/database/sql";
import { parseSiteAddress } from "@/lib/urls/address";
import { serve } from "./loopback";

export const anchors = (paths) => paths.map((path) => `<a href="${path}">${path}</a>`).join(" ");

/** A page whose text follows from its title. */
export function html(title, { head = "", main = "", links = [] } = {}) {
  return `<!doctype html><html lang="en"><head><title>${title}</title>${head}</head><body>
    <nav>${anchors(links)}</nav><main><h1>${title}</h1><p>All about ${title}.</p>${main}</main></body></html>`;
}

export const moved = (location, status = 301) => ({ status, headers: { location } });
export const textFile = (body, type = "text/plain") => ({ headers: { "content-type": type }, body });
export const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));

/** These pages, and a home page whose menu names each. */
export function withHome(pages) {
  return { "/": html("Home", { links: Object.keys(pages) }), ...pages };
}

/**
 * A site on loopback, registered in the test's database. A page is HTML, `{ status, headers, body }`, or a function
 * of the request that returns either. `otherwise` answers every other path. Change `pages` between crawls.
 */
export async function crawledSite(pages, { start = "/", settings = {} } = {}) {
  const requests = [];
  const origin = await serve(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, at: performance.now() });
    const page = pages[request.url] ?? pages.otherwise ?? { status: 404 };
    const made = typeof page === "function" ? await page(request, response) : page;
    if (made === undefined) return;
    const { status = 200, headers, body = "" } = typeof made === "string" ? { body: made } : made;
    response.writeHead(status, { "content-type": "text/html; charset=utf-8", ...headers });
    response.end(typeof body === "string" ? body.replaceAll("ORIGIN", origin) : body);
  });
  const { id } = await ensureSite(parseSiteAddress(origin + start), { allowPrivate: true });
  await updateSettings(id, settings);
  const rows = () => sql("SELECT * FROM Page WHERE siteId = ? ORDER BY path").all(id);
  const by = (column) => Object.fromEntries(rows().map((row) => [row.path, row[column]]));
  return {
    id,
    origin,
    pages,
    requests,
    by,
    site: () => getSite(id),
    page: (path) => rows().find((row) => row.path === path),
    listed: () => rows().flatMap((row) => (row.verdict === "listed" ? row.path : [])),
    timesAsked: (path) => requests.filter((request) => request.path === path).length,
    publish: (options) => publishSite(getSite(id), { actor: COMMAND_LINE, ...options }),
    async crawl(options = {}, request = { kind: "full" }) {
      requests.length = 0;
      const crawlId = await beginCrawl(getSite(id), request);
      const outcome = await runCrawl(getSite(id), crawlId, options);
      return { ...getCrawl(crawlId), outcome };
    },
  };
}
