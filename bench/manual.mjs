// A site of real markup: copies of Python's manual, each in a folder of its own. It runs in a process of its own.
import fs from "node:fs";
import path from "node:path";
import { ETAG, listen, startServer } from "./site.mjs";

const FOLDER = process.env.MAPWRIGHT_BENCH_MANUAL ?? "/usr/share/doc/python3/html";

function namesOfPages() {
  if (!fs.existsSync(FOLDER)) {
    throw new Error(`${FOLDER} is missing. Install Debian's python3-doc, or name a folder in MAPWRIGHT_BENCH_MANUAL.`);
  }
  return fs.readdirSync(FOLDER, { recursive: true }).filter((name) => name.endsWith(".html"));
}

/** In two parts, between which a copy's number goes: pages that were all alike would be left out as duplicates. */
function partsOf(name) {
  const html = fs.readFileSync(path.join(FOLDER, name), "utf8").replace(/<link rel="canonical"[^>]*>/, "");
  const at = Math.max(html.indexOf("</title>"), 0);
  return [html.slice(0, at), html.slice(at)].map((part) => Buffer.from(part));
}

function serve({ copies }) {
  const pages = new Map(namesOfPages().map((name) => [name, partsOf(name)]));
  const links = Array.from({ length: copies }, (_, copy) => `<a href="/${copy}/index.html">Copy ${copy}</a>`);
  const home = ["<title>Manuals", `</title>${links.join(" ")}`];
  return listen(({ url, headers }, response) => {
    const [, copy = "", name] = /^\/(\d+)\/(.*)/.exec(url) ?? [];
    const parts = url === "/" ? home : pages.get(name);
    if (!parts) return response.writeHead(404).end();
    if (headers["if-none-match"] === ETAG) return response.writeHead(304).end();
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", etag: ETAG });
    response.write(`${parts[0]} ${copy}`);
    return response.end(parts[1]);
  });
}

/** As many whole copies as come nearest to `size` pages. */
export async function startManual(size) {
  const names = namesOfPages();
  const copies = Math.max(1, Math.round(size / names.length));
  const paths = Array.from({ length: copies }, (_, copy) => names.map((name) => `/${copy}/${name}`)).flat();
  return { ...(await startServer(import.meta.filename, { copies })), paths };
}

if (process.argv[1] === import.meta.filename) await serve(JSON.parse(process.argv[2]));
