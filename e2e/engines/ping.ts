import { standIn } from "./stand-in";

/** A ping service at /ping or /ping/KEY, which wants one whole, encoded sitemap address, and its `key` if it has one. */
export function pingStandIn({ key } = {}) {
  const pinged = [];
  const server = standIn(({ method, path, query }) => {
    if (method !== "GET" || !["/ping", `/ping/${key}`].includes(path)) return { status: 404, body: "Not found" };
    if (key && path === "/ping" && query.get("key") !== key)
      return { status: 403, body: `Unknown key ${query.get("key")}` };
    const sitemaps = query.getAll("sitemap");
    if (sitemaps.length !== 1 || !URL.canParse(sitemaps[0])) return { status: 400, body: "Name one sitemap." };
    pinged.push(sitemaps[0]);
    return { status: 200, body: `Received, with key ${key}.` };
  });
  return { ...server, pinged };
}
