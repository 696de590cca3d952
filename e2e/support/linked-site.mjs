import { once } from "node:events";
import http from "node:http";

const DATE = '<meta property="article:modified_time" content="2024-05-06T07:08:09Z">';

/** A site of `size` dated pages, linked as a tree under the home page. `edits` maps a page's number to more text. */
export async function startLinkedSite(size, { delay = 0 } = {}) {
  const pathOf = (n) => (n === 0 ? "/" : `/page-${n}/`);
  const edits = new Map();
  const requests = [];
  const page = (n) => {
    const children = [1, 2, 3, 4].map((i) => n * 4 + i).filter((child) => child < size);
    const links = children.map((child) => `<a href="${pathOf(child)}">Page ${child}</a>`).join(" ");
    return `<!doctype html><html lang="en"><title>Page ${n}</title>${DATE}
      <main><h1>Page ${n}</h1><p>All about subject ${n}. ${edits.get(n) ?? ""}</p><p>${links}</p></main>`;
  };
  const server = http.createServer(({ url }, response) => {
    requests.push(url);
    const n = url === "/" ? 0 : Number(/^\/page-([1-9]\d*)\/$/.exec(url)?.[1]);
    response.writeHead(n < size ? 200 : 404, { "content-type": "text/html; charset=utf-8" });
    setTimeout(() => response.end(n < size ? page(n) : "Not found"), delay);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const urls = Array.from({ length: size }, (_, n) => origin + pathOf(n));
  return { origin, urls, edits, requests, close: () => server.close().closeAllConnections() };
}
