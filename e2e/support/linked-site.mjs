import { once } from "node:events";
import http from "node:http";

export const FIRST_DATE = Date.UTC(2024, 4, 6);

/**
 * A site of `size` dated pages, linked as a tree under the home page, which is number 0.
 * `edits` maps a page's number to `{text, date}`, and the numbers in `gone` answer 404.
 */
export async function startLinkedSite(size, { delay = 0, port = 0 } = {}) {
  const pathOf = (n) => (n === 0 ? "/" : `/page-${n}/`);
  const edits = new Map();
  const gone = new Set();
  const page = (n) => {
    const { text = "", date = FIRST_DATE } = edits.get(n) ?? {};
    const children = [1, 2, 3, 4].map((i) => n * 4 + i).filter((child) => child < size);
    const links = children.map((child) => `<a href="${pathOf(child)}">Page ${child}</a>`).join(" ");
    return `<!doctype html><html lang="en"><title>Page ${n}</title>
      <meta property="article:modified_time" content="${new Date(date).toISOString()}">
      <main><h1>Page ${n}</h1><p>All about subject ${n}. ${text}</p><p>${links}</p></main>`;
  };
  const server = http.createServer(({ url }, response) => {
    const n = url === "/" ? 0 : Number(/^\/page-([1-9]\d*)\/$/.exec(url)?.[1]);
    const exists = n < size && !gone.has(n);
    response.writeHead(exists ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    setTimeout(() => response.end(exists ? page(n) : "Not found"), delay);
  });
  await once(server.listen(Number(port), "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const urls = Array.from({ length: size }, (_, n) => origin + pathOf(n));
  return { origin, urls, edits, gone, close: () => server.close().closeAllConnections() };
}
