import { once } from "node:events";
import http from "node:http";
import { largePage, SHAPES } from "../e2e/support/large-pages.mjs";
import { generate, scratch } from "./measure.mjs";

const MOST_MEGABYTES = 300;

/** A chain of small pages, so that the reading threads have started by the time that it leads to the large one. */
async function startSite(large, smallPages) {
  const server = http.createServer(({ url }, response) => {
    const n = url === "/" ? 0 : Number(/^\/page-(\d+)$/.exec(url)?.[1]);
    const small = `<title>Page ${n}</title><p>Text ${n} <a href="/page-${n + 1}">More</a>`;
    if (url === "/robots.txt") response.end("User-agent: *\nDisallow: /elsewhere/");
    else if (!(n <= smallPages)) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": "text/html" }).end(n === smallPages ? large : small);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/** The peak memory of a whole `generate` that meets one page of 15 MiB. */
export async function largePages({ pages = 60, shapes = [undefined, ...Object.keys(SHAPES)] }) {
  for (const shape of shapes) {
    const server = await startSite(shape ? largePage(shape) : "<title>Small</title><p>Small", pages);
    const { megabytes, seconds } = await generate(`http://127.0.0.1:${server.address().port}`, scratch(), pages + 1);
    server.close();
    console.log(`${shape ?? "no large page"}: ${Math.round(megabytes)} MB, ${seconds.toFixed(1)} s`);
    if (megabytes > MOST_MEGABYTES) process.exitCode = 1;
  }
}
