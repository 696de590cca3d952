// Many small sites, each on a port of its own, in one process. All are well until `startDay`.
import { fork } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { pageMaker, pathOf } from "./site.mjs";

const SITEMAPS = 14;
/** Their places among each 50 sites. The first is ordinary, so that there is always one to look at. */
const PLACES = {
  "crawl-delay": [1, 17, 29, 41],
  slow: [2, 12, 22, 32, 42],
  "hanging pages": [3],
  silent: [4],
  refusing: [5],
};

export const kindOf = (n) => Object.keys(PLACES).find((kind) => PLACES[kind].includes(n % 50)) ?? "ordinary";
export const sizeOf = (kind, pages) => ({ "crawl-delay": 2, "hanging pages": 200 })[kind] ?? pages;

async function serve({ count, pages }) {
  let day = false;

  async function listen(kind) {
    const size = sizeOf(kind, pages);
    const page = pageMaker(size, kind === "hanging pages" ? 2 : 24);
    const sitemaps = Array.from({ length: kind === "crawl-delay" ? SITEMAPS : 0 }, (_, i) => `/map${i}.xml`);
    const numberOf = (url) => (url === "/" ? 0 : Number(/-(\d+)\/$/.exec(url)?.[1]));
    // No ETag, so that every page is read again.
    function answer({ url, headers }, response) {
      const origin = `http://${headers.host}`;
      const send = (type, body) => response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(body);
      const n = numberOf(url);
      if (n < size) {
        const news = day && n === 1 ? "<p>The ferry now leaves from the north pier, on weekdays only.</p>" : "";
        send("text/html", page(n).replace("</h1>", `</h1>${kind === "crawl-delay" ? "" : news}`));
      } else if (url === "/robots.txt" && sitemaps.length > 0) {
        const named = sitemaps.map((path) => `Sitemap: ${origin}${path}`);
        send("text/plain", ["User-agent: *", `Crawl-delay: ${day ? 10 : 0}`, ...named].join("\n"));
      } else if (sitemaps.includes(url)) send("text/plain", origin + pathOf(1));
      else response.writeHead(404).end();
    }
    const server = http.createServer((request, response) => {
      if (!day) return answer(request, response);
      if (kind === "silent" || (kind === "hanging pages" && numberOf(request.url) > 0)) return;
      setTimeout(answer, kind === "slow" ? 5000 : 50, request, response);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    if (kind === "refusing") process.once("message", () => server.close().closeAllConnections());
    return `http://127.0.0.1:${server.address().port}`;
  }

  process.setMaxListeners(0);
  process.once("message", () => (day = true));
  process.once("disconnect", () => process.exit());
  process.send(await Promise.all(Array.from({ length: count }, (_, n) => listen(kindOf(n)))));
}

export async function startSmallSites(options) {
  const child = fork(import.meta.filename, [JSON.stringify(options)]);
  const [origins] = await once(child, "message");
  return { origins, startDay: () => child.send("day"), close: () => child.disconnect() };
}

if (process.argv[1] === import.meta.filename) await serve(JSON.parse(process.argv[2]));
