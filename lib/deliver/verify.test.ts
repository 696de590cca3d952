import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { addSite, deliverBy, fileSet, makeLive, marked } from "@/e2e/support/versions";
import { publicAddressSetting, recordServerAddresses } from "../settings/app-settings";
import { seal } from "../settings/secrets";
import { getSite, updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";
import { write } from "../store/transaction";
import { refreshFileAddresses, serveFromMapwright } from "./served";
import { forwardingOf } from "./snippets/forwarding";
import { deliveryState } from "./state";
import { verifySite } from "./verify";

freshDataFolder();

/** A web server whose `files` a test changes: a body, or `{status, headers, body}`. */
async function webRoot() {
  const root = { files: {}, requests: [], origin: "" };
  root.origin = await serve((request, response) => {
    root.requests.push(request);
    const found = root.files[request.url.split("/").at(-1)] ?? { status: 404 };
    const { status = 200, headers = {}, body = "" } = typeof found === "string" ? { body: found } : found;
    response.writeHead(status, headers).end(body);
  });
  return root;
}

async function uploadedSite(contents = fileSet(2)) {
  const web = await webRoot();
  const { id } = await deliverBy(await addSite(web.origin), { kind: "zip" });
  web.files = { ...contents, "robots.txt": `Sitemap: ${web.origin}/sitemap.xml` };
  return { web, site: await makeLive(id, contents) };
}

const sitemap = (tag, child, urls) =>
  `<${tag} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${urls.map((url) => `<${child}><loc>${url}</loc></${child}>`).join("")}</${tag}>`;

async function plantOwnSitemap(site, web, name) {
  const verdicts = { "/": "listed", "/private": "excluded", "/tag/a": "rule", "/gone": "not-found" };
  const insert = sql("INSERT INTO Page (siteId, path, foundAt, verdict) VALUES (?, ?, 0, ?)");
  await write(() => Object.entries(verdicts).map(([path, verdict]) => insert.run(site.id, path, verdict)));
  web.files[name] = sitemap("sitemapindex", "sitemap", [`${web.origin}/posts.xml`]);
  web.files["posts.xml"] = sitemap(
    "urlset",
    "url",
    [...Object.keys(verdicts), "/new"].map((path) => web.origin + path),
  );
}

test("a version is unchecked, then live, and the next one is not yet live while the old one is shown", async () => {
  const { web, site } = await uploadedSite();
  expect(deliveryState(site).status).toBe("unchecked");
  expect(await verifySite(site)).toMatchObject({ status: "live", verifiedVersion: 1, next: null, otherSitemaps: [] });

  expect(deliveryState(await makeLive(site.id, fileSet(3, "second")))).toMatchObject({
    status: "unchecked",
    files: [],
  });
  const lagging = await verifySite(site);
  expect(lagging).toMatchObject({ status: "not-yet", verifiedVersion: 1 });
  expect(lagging.files.map(({ state }) => state)).toEqual(Array(6).fill("not-yet"));

  Object.assign(web.files, fileSet(3, "second"));
  expect(await verifySite(site)).toMatchObject({ status: "live", verifiedVersion: 2 });
});

test.each([
  ["a 404", { status: 404 }, "missing"],
  ["a login", { status: 401 }, "missing"],
  ["the site's catch-all page", { headers: { "content-type": "text/html" }, body: "<h1>Home</h1>" }, "missing"],
  ["a server error", { status: 503 }, "not-yet"],
  ["somebody else's file", "<urlset/>", "different"],
  ["our file with one more byte", `${fileSet(2)["sitemap-pages-2.xml"]} `, "different"],
  ["a redirect to another file", { status: 301, headers: { location: "/robots.txt" } }, "different"],
])("%s in place of one file ends the version's being live", async (_what, answer, status) => {
  const { web, site } = await uploadedSite();
  await verifySite(site);
  web.files["sitemap-pages-2.xml"] = answer;
  const state = await verifySite(site);
  expect(state).toMatchObject({ status, verifiedVersion: null, next: expect.any(String) });
  expect(state.summary).toContain("sitemap-pages-2.xml");
});

test("a server that fails is not said to hold an old copy", async () => {
  const { web, site } = await uploadedSite();
  web.files["sitemap-pages-2.xml"] = { status: 503 };
  expect(await verifySite(site)).toMatchObject({
    summary: expect.stringContaining("could not be fetched"),
    next: expect.stringContaining("Check that the site is up"),
  });
});

test("a packed file may arrive unpacked, and a rewritten HTML sitemap does not hold Submit back", async () => {
  const packed = gzipSync(marked("<urlset/>"));
  const { web, site } = await uploadedSite({
    "sitemap-pages-9.xml.gz": packed,
    "sitemap.html": marked("<p>"),
    ...fileSet(1),
  });
  web.files["sitemap-pages-9.xml.gz"] = { headers: { "content-encoding": "gzip" }, body: packed };
  web.files["sitemap.html"] += "<script src=/analytics.js></script>";
  const { files, verifiedVersion } = await verifySite(site);
  expect(files.filter(({ state }) => state !== "live")).toMatchObject([{ name: "sitemap.html", state: "different" }]);
  expect(verifiedVersion).toBe(1);
});

test.each([
  [{ status: 404 }, "unnamed"],
  ["Sitemap: /sitemap.xml", "unnamed"],
  ["\ufeffsitemap:ORIGIN/sitemap.xml\r\n", "named"],
  ["User-agent: *\nDisallow: /*.xml$\nSitemap: ORIGIN/sitemap.xml", "blocked"],
  ["User-agent: bingbot\nDisallow: /sitemap-pages\nSitemap: ORIGIN/sitemap.xml", "blocked"],
  [{ status: 500 }, "unreadable"],
])("robots.txt %j is %s, and the files are live all the same", async (robots, state) => {
  const { web, site } = await uploadedSite();
  web.files["robots.txt"] = typeof robots === "string" ? robots.replace("ORIGIN", web.origin) : robots;
  const next = state === "named" ? null : expect.stringContaining("robots.txt");
  expect(await verifySite(site)).toMatchObject({ status: "live", verifiedVersion: 1, robots: { state }, next });
});

test("served files follow Mapwright's address, while the key file is sought on the site's own host", async () => {
  const [web, mapwright] = [await webRoot(), await webRoot()];
  const { id, indexNowKey, publicId } = await addSite(web.origin);
  await serveFromMapwright(id);
  await publicAddressSetting.set(mapwright.origin);
  expect(await refreshFileAddresses()).toEqual([id]);
  expect(await refreshFileAddresses()).toEqual([]);
  await updateSettings(id, { files: { indexNowKeyFile: true } });
  const key = `${indexNowKey}.txt`;
  mapwright.files = { [key]: indexNowKey, ...fileSet(1) };
  const site = await makeLive(id, mapwright.files);
  web.files["robots.txt"] = `Sitemap: ${mapwright.origin}/s/${publicId}/sitemap.xml`;

  const state = await verifySite(site);
  expect(state).toMatchObject({ status: "live", onSiteHost: false, keyFile: { state: "missing" } });
  expect(state.next).toContain(`${web.origin}/${key}`);
  web.files[key] = { status: 302, headers: { location: `${mapwright.origin}/${key}` } };
  expect((await verifySite(site)).keyFile.state).toBe("missing");
  web.files[key] = `\ufeff${indexNowKey}\r\n`;
  expect(await verifySite(site)).toMatchObject({ keyFile: { state: "live" }, next: null });
});

test("a snippet hides none of the site's own feeds and pages, even after a check that failed", async () => {
  const [web, mapwright] = [await webRoot(), await webRoot()];
  const { id } = await addSite(web.origin);
  await publicAddressSetting.set(mapwright.origin);
  await serveFromMapwright(id);
  mapwright.files = { ...fileSet(1), "llms.txt": "# Ours", "sitemap.html": marked("<ul>") };
  const site = await makeLive(id, mapwright.files);
  async function forwarded(siteFiles) {
    web.files = siteFiles;
    await verifySite(site);
    const names = new RegExp(`^(${forwardingOf(site).names})$`);
    return ["sitemap.xml", "rss.xml", "llms.txt", "sitemap.html"].filter((name) => names.test(name));
  }
  const page = { headers: { "content-type": "text/html" }, body: "<h1>Ours</h1>" };
  const own = { "sitemap.xml": "<urlset/>", "rss.xml": "<rss/>", "llms.txt": "# Theirs", "sitemap.html": page };
  expect(await forwarded(own)).toEqual(["sitemap.xml"]);
  expect(await forwarded({ "rss.xml": { status: 503 } })).toEqual(["sitemap.xml"]);
  expect(await forwarded(mapwright.files)).toHaveLength(4);
  expect(await forwarded(new Proxy({}, { get: () => page }))).toHaveLength(4);
});

test("a command that runs beside the server checks the port that the server listens on", async () => {
  const [web, mapwright] = [await webRoot(), await webRoot()];
  const { id } = await addSite(web.origin);
  await recordServerAddresses({ listenUrl: mapwright.origin });
  await serveFromMapwright(id);
  mapwright.files = fileSet(1);
  expect((await verifySite(await makeLive(id, mapwright.files))).status).toBe("live");
});

test("the site's login is not used, and its tick reaches no other port", async () => {
  const { web, site } = await uploadedSite();
  const access = seal({ basicAuth: { user: "a", password: "b" } });
  await write(() => sql("UPDATE Site SET access = ?").run(access));
  await verifySite(site);
  expect(web.requests.filter(({ headers }) => headers.authorization)).toEqual([]);

  const elsewhere = await webRoot();
  const state = await verifySite(await deliverBy(site, { kind: "zip", baseUrl: elsewhere.origin }));
  expect(state.files[0].detail).toContain("private network");
  expect([state.verifiedVersion, elsewhere.requests]).toEqual([null, []]);
});

test("another sitemap that is still live is named once, with the excluded URLs that it lists", async () => {
  const { web, site } = await uploadedSite();
  await plantOwnSitemap(site, web, "sitemap_index.xml");
  web.files["wp-sitemap.xml"] = { status: 301, headers: { location: "/sitemap_index.xml" } };
  const { otherSitemaps, next } = await verifySite(site);
  expect(otherSitemaps).toMatchObject([
    { url: `${web.origin}/sitemap_index.xml`, urls: 5, excluded: { count: 2, sample: ["/private", "/tag/a"] } },
  ]);
  expect(next).toContain("2 excluded URLs");
});

test("a kept sitemap is audited and watched, and IndexNow is unavailable", async () => {
  const web = await webRoot();
  const site = await deliverBy(await addSite(web.origin), { kind: "own", url: `${web.origin}/sitemap.xml` });
  expect(await verifySite(site)).toMatchObject({ status: "missing", keyFile: { state: "unavailable" } });

  await plantOwnSitemap(site, web, "sitemap.xml");
  const { status, ownSitemap } = await verifySite(getSite(site.id));
  expect([status, ownSitemap.leftOut]).toEqual(["live", { count: 1, sample: ["/gone"] }]);
  expect((await verifySite(site)).ownSitemap.hash).toBe(ownSitemap.hash);
  web.files["posts.xml"] = web.files["posts.xml"].replace("/new", "/newer");
  expect((await verifySite(site)).ownSitemap.hash).not.toBe(ownSitemap.hash);
});
