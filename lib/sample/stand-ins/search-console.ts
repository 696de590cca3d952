import * as z from "zod";
import { DAY } from "../../base/clock";
import type { IndexStatus } from "../../store/coverage/urls";
import { normalizePath } from "../../urls/identity";
import { PAGES } from "../content";
import { createStandIn, type StandIn } from "./stand-in";

const CRAWLED = "Crawled - currently not indexed";
const DISCOVERED = "Discovered - currently not indexed";

/** Google's reason for each page that is not indexed. */
const NOT_INDEXED: Record<string, string> = {
  "/gallery/": CRAWLED,
  "/journal/harvest/": CRAWLED,
  "/journal/the-new-oven/": CRAWLED,
  "/news/rye-wins-gold/": DISCOVERED,
  "/news/bridge-reopens/": DISCOVERED,
  "/delivery/": "Duplicate, Google chose different canonical than user",
  "/basket/": "Excluded by ‘noindex’ tag",
  "/privacy/": "Excluded by ‘noindex’ tag",
  "/staff/rota/": "Blocked by robots.txt",
};
const OTHER_CANONICALS: Record<string, string> = { "/delivery/": "/info/delivery/" };
/** Its answer is empty, as Google's sometimes is, so that the sample has a URL that is not inspected. */
const NO_VERDICT = "/shaping-a-loaf/";

/** The last four are not in the sitemap: a copy, a missing page, a redirect, and a page that nothing links to. */
const TRAFFIC: [path: string, clicks: number, impressions: number][] = [
  ["/", 412, 5230],
  ["/recipes/starter/", 286, 9140],
  ["/visit/", 173, 1320],
  ["/recipes/focaccia/", 94, 4410],
  ["/breads/sourdough/", 61, 1875],
  ["/recipes/soda-bread/", 38, 2260],
  ["/breads/", 22, 940],
  ["/about/", 9, 310],
  ["/breads/walnut/", 0, 45],
  ["/info/delivery/", 47, 620],
  ["/classes/", 31, 580],
  ["/opening-hours/", 12, 205],
  ["/christmas-orders/", 18, 260],
];

const request = z.object({ inspectionUrl: z.string().optional(), startRow: z.int().default(0) });

function indexStatus(origin: string, path: string): IndexStatus | undefined {
  if (path === NO_VERDICT) return undefined;
  const at = PAGES.findIndex((page) => normalizePath(page.path) === path);
  const reason = at < 0 ? "URL is unknown to Google" : NOT_INDEXED[path];
  if (at < 0 || reason === DISCOVERED) return { verdict: "NEUTRAL", coverageState: reason };
  return {
    verdict: reason ? "NEUTRAL" : "PASS",
    coverageState: reason ?? "Submitted and indexed",
    lastCrawlTime: new Date(Date.now() - (1 + at) * DAY).toISOString(),
    googleCanonical: origin + (OTHER_CANONICALS[path] ?? path),
  };
}

/** Search Console's URL inspection and search analytics, with made-up answers about the sample site. */
export function searchConsoleStandIn(origin: string): StandIn<object> {
  return createStandIn(async ({ method, body }) => {
    if (method !== "POST") return { status: 405, body: "This is a stand-in for Search Console.", message: {} };
    const { inspectionUrl, startRow } = request.parse(JSON.parse(body));
    const rows = TRAFFIC.slice(startRow).map(([path, clicks, impressions]) => ({
      keys: [origin + path],
      clicks,
      impressions,
    }));
    const answer = inspectionUrl
      ? {
          inspectionResult: {
            indexStatusResult: indexStatus(origin, normalizePath(inspectionUrl.slice(origin.length))),
          },
        }
      : { rows };
    return { status: 200, contentType: "application/json", body: JSON.stringify(answer), message: {} };
  });
}
