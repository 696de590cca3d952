import { COMMAND_LINE } from "@/lib/activity/record";
import { beginCrawl } from "@/lib/crawl/crawls";
import { crawlStep } from "@/lib/pipeline/crawl-step";
import { adoptSite } from "@/lib/sites/register";
import { listIncidentPages } from "@/lib/store/monitor/incident-pages";
import { listIncidents } from "@/lib/store/monitor/incidents";
import { crawledSite, html, numbered } from "./crawled-site";

export const NOINDEX = '<meta name="robots" content="noindex">';
const EVERYTHING = { skip: 0, take: 1000 };

/** A crawled site of a home page, /about in every menu, and posts. `broken` overrides what a path answers. */
export async function monitoredSite(size = 46, settings = {}) {
  const posts = numbered(size, (n) => `/post-${n}`);
  const page = (path, head = "", main = "") => html(`The page ${path}`, { head, main, links: ["/", "/about"] });
  const broken = {};
  const web = await crawledSite(
    {
      otherwise(request, response) {
        const { url } = request;
        if (url in broken) return typeof broken[url] === "function" ? broken[url](request, response) : broken[url];
        if (url === "/") return html("Home", { links: ["/about", ...posts] });
        return url === "/about" || posts.includes(url) ? page(url) : { status: 404 };
      },
    },
    { settings },
  );
  await adoptSite(web.id);
  const context = () => ({
    site: web.site(),
    actor: COMMAND_LINE,
    request: { trigger: "run" },
    signal: new AbortController().signal,
  });
  const incidents = () => listIncidents([web.id], EVERYTHING).rows.toSorted((a, b) => a.id - b.id);
  const site = {
    ...web,
    ...{ posts, broken, html: page, context, incidents },
    crawl: async (options = {}, request = { kind: "full" }) =>
      crawlStep(context(), await beginCrawl(web.site(), request), options),
    check: (paths) => site.crawl({}, { kind: "quick", paths }),
    harm(paths, answer = (path) => page(path, NOINDEX)) {
      for (const path of paths) broken[path] = answer(path);
    },
    repair(paths = Object.keys(broken)) {
      for (const path of paths) delete broken[path];
    },
    /** "open noindex 8" for each incident, with the pages that are still affected. */
    states: () => incidents().map(({ state, cause, affected }) => `${state} ${cause} ${affected}`),
    pagesOf: ({ id }) => listIncidentPages(id, EVERYTHING).rows,
  };
  await site.crawl();
  return site;
}
