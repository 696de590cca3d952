import { createRequire } from "node:module";
import vm from "node:vm";
import { build } from "esbuild";

async function bundle(contents, options) {
  const stdin = { contents, loader: "jsx", resolveDir: import.meta.dirname };
  const define = { "process.env.NODE_ENV": '"production"' };
  const { outputFiles } = await build({
    stdin,
    define,
    bundle: true,
    minify: true,
    jsx: "automatic",
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

export function makeBooks(count) {
  return Array.from({ length: count }, (_, i) => ({
    id: String(i + 1),
    title: `Book ${i + 1}`,
    text: `The story of book number ${i + 1}, told at some length.`,
    modified: new Date(Date.UTC(2024, 0, 1 + (i % 300))).toISOString(),
    draft: i === 1,
  }));
}

/** Builds the app, and gives a request handler for each way of serving it. */
export async function buildBookshop(books) {
  const script = await bundle(`import { createRoot } from "react-dom/client"; import { Bookshop } from "./bookshop.jsx";
    createRoot(document.getElementById("root")).render(<Bookshop origin={location.origin} />);`);
  const server = await bundle(
    `import { renderToString } from "react-dom/server"; import { Bookshop } from "./bookshop.jsx";
    export const render = (props) => renderToString(<html lang="en"><head /><body><div id="root"><Bookshop {...props} /></div></body></html>);`,
    { platform: "node", format: "cjs" },
  );
  const module = {};
  vm.compileFunction(server, ["module", "require"])(module, createRequire(import.meta.url));
  const send = (response, type, body) =>
    response.writeHead(200, { "content-type": `${type}; charset=utf-8`, etag: '"1"' }).end(body);
  const isFile = (url) => /\.(txt|xml)$/.test(url);
  return {
    inBrowser({ url }, response) {
      if (url === "/app.js") return send(response, "text/javascript", script);
      if (url === "/api/books") return send(response, "application/json", JSON.stringify(books));
      if (isFile(url)) return response.writeHead(404).end();
      return send(
        response,
        "text/html",
        '<!doctype html><html lang="en"><head></head><body><div id="root"></div><script src="/app.js"></script>',
      );
    },
    onServer({ url, headers }, response) {
      if (url === "/old-shelf") return response.writeHead(301, { location: "/" }).end();
      if (isFile(url)) return response.writeHead(404).end();
      return send(response, "text/html", module.exports.render({ origin: `http://${headers.host}`, path: url, books }));
    },
  };
}
