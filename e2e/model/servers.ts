// The site, the engine and the alert channels of the model-based test. They keep their own record of what they answered.
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { html } from "../support/crawled-site";
import { serve } from "../support/loopback";

/** `/copy` repeats `/a`, so that a choice on one decides the other. */
export const PATHS = ["/a", "/b", "/copy", "/docs/x", "/docs/y", "/tag/x"];

const SIGN_IN_PAGE = "<!doctype html><html><title>Sign in</title><form><input type=password></form></html>";

export function initialConditions() {
  return {
    /** "up", "closed" (404 for every page), or "failing" (500 for all but the home page). */
    site: "up",
    /** A status code, or "sign-in" for a relay's page. */
    engine: 200,
    /** By path: how often it was edited, and whether it is "gone" or "noindex". */
    pages: Object.fromEntries(PATHS.map((each) => [each, { edits: 0, state: "fine" }])),
    /** Runs once, while the next page is being fetched. */
    duringFetch: undefined,
  };
}

export function emptyEvidence() {
  return { pagesServed: 0, pagesFailed: 0, engineAnswers: [], alerts: [], heartbeats: 0 };
}

function pageAt({ pages }, url) {
  const head = '<meta property="article:modified_time" content="2020-01-02T03:04:05Z">';
  if (url === "/") return html("Home", { head, links: PATHS });
  if (pages[url].state === "gone") return undefined;
  const original = url === "/copy" ? "/a" : url;
  const robots = pages[url].state === "noindex" ? '<meta name="robots" content="noindex">' : "";
  return html(`Page ${original}`, {
    head: head + robots,
    main: `<p>Edition ${pages[original].edits} of ${original}.</p>`,
  });
}

/** `root` is the site's web root, into which files are delivered. */
export async function startServers(root) {
  const servers = { root, conditions: initialConditions(), evidence: emptyEvidence() };

  async function answerPage(url, response) {
    const { conditions, evidence } = servers;
    if (url !== "/") {
      const { duringFetch } = conditions;
      conditions.duringFetch = undefined;
      await duringFetch?.();
    }
    if (conditions.site === "closed" || (conditions.site === "failing" && url !== "/")) {
      evidence.pagesFailed++;
      return response.writeHead(conditions.site === "closed" ? 404 : 500).end();
    }
    evidence.pagesServed++;
    const page = pageAt(conditions, url);
    response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page);
  }

  servers.origin = await serve(({ url }, response) => {
    if (url === "/" || PATHS.includes(url)) return answerPage(url, response);
    const file = path.join(root, url.split("?")[0]);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    const type = { ".xml": "application/xml", ".html": "text/html" }[path.extname(file)] ?? "text/plain";
    response.writeHead(200, { "content-type": type }).end(fs.readFileSync(file));
  });

  servers.services = await serve(async (request, response) => {
    const [body, { conditions, evidence }] = [await text(request), servers];
    if (request.url === "/webhook") evidence.alerts.push(/\] (.*)/.exec(JSON.parse(body).text)[1]);
    else if (request.url === "/heartbeat") evidence.heartbeats++;
    else {
      evidence.engineAnswers.push(conditions.engine);
      if (conditions.engine === "sign-in")
        return response.writeHead(200, { "content-type": "text/html" }).end(SIGN_IN_PAGE);
      response.writeHead(conditions.engine);
    }
    response.end();
  });
  return servers;
}
