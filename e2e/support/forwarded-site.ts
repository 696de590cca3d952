import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { expect, onTestFinished } from "vitest";
import { snippetsFor } from "@/lib/deliver/snippets/snippets";
import { publicAddressSetting } from "@/lib/settings/app-settings";
import { updateSettings } from "@/lib/sites/site";
import { addSite } from "./versions";

const FOLDER = "/caf%C3%A9%20(new)/";
const OURS = [
  "sitemap.xml",
  "sitemap-pages-12.xml",
  "sitemap-news-1.xml.gz",
  "sitemap-2.txt",
  "sitemap.html",
  "atom.xml",
];
// rss.xml is the site's, because that kind is turned off.
export const THEIRS = [
  "rss.xml",
  "sitemap-by-hand.xml",
  "sitemapaxml",
  "sitemap.xml.bak",
  "deeper/sitemap.xml",
  "../sitemap.xml",
];
const PRIVATE = { cookie: "session=secret", authorization: "Bearer secret" };

/** Answers as Mapwright's served files do: with the path that was asked for, and the edition. */
export async function mapwrightStandIn({ tls = undefined, ip = "127.0.0.1", port = 0, edition = "first" } = {}) {
  const mapwright = { edition, requests: [] };
  function answer(request, response) {
    mapwright.requests.push(request);
    const headers = {
      "content-type": "application/xml",
      "cache-control": "public, no-cache",
      etag: `"${mapwright.edition}"`,
    };
    if (request.headers["if-none-match"] === headers.etag) return response.writeHead(304, headers).end();
    response.writeHead(200, headers).end(`${request.url} ${mapwright.edition}`);
  }
  const server = (tls ? https.createServer(tls, answer) : http.createServer(answer)).listen(port, ip);
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  onTestFinished(stop);
  return Object.assign(mapwright, { port: server.address().port, stop });
}

/** A site whose snippets lead to a stand-in for Mapwright, known to them as `name`. */
export async function forwardedSite(origin, { folder = FOLDER, name = "127.0.0.1", tls = undefined, files = {} } = {}) {
  const mapwright = await mapwrightStandIn({ tls });
  const host = `${name}:${mapwright.port}`;
  await publicAddressSetting.set(`${tls ? "https" : "http"}://${host}`);
  const { id, settings } = await addSite(origin + folder);
  const site = await updateSettings(id, { files: { ...files, kinds: { ...settings.files.kinds, rss: false } } });
  const snippet = (label) => snippetsFor(site).find((one) => one.label === label);
  const text = async (file) => (await fetch(site.url + file)).text();
  return { site, mapwright, host, snippet, text };
}

/** Our names reach Mapwright, without cookies, and no others do. */
export async function expectForwarding(get, { site, mapwright, host }, theirs = THEIRS) {
  const text = async (name) => (await get(new Request(site.url + name, { headers: PRIVATE }))).text();
  for (const name of [...OURS, `${site.indexNowKey}.txt`])
    expect(await text(name)).toBe(`/s/${site.publicId}/${name} first`);
  for (const name of theirs) expect(await text(name)).toBe("the site");
  expect(mapwright.requests.map(({ headers }) => headers.host)).toEqual(Array(OURS.length + 1).fill(host));
  expect(JSON.stringify(mapwright.requests.map(({ headers }) => headers))).not.toContain("secret");
  expect((await get(new Request(`${site.url}sitemap.xml`))).headers.get("content-type")).toBe("application/xml");
}
