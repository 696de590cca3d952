import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { html } from "@/e2e/support/crawled-site";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { namedHosts } from "@/e2e/support/named-hosts";
import { mapwright } from "@/e2e/support/program.mjs";
import { EDITOR } from "@/e2e/support/sample-cycle";
import { describeWith, nssWrapper } from "@/e2e/support/servers/program";
import { deliverBy } from "@/e2e/support/versions";
import { saveAccess } from "../sites/edit";
import { getSite } from "../sites/site";
import { turnOnEngine } from "../submit/engines/manage";

freshDataFolder();

const SHOP = "shop.example.test";
const BOOKS = "xn--bcher-kva.example.test";
const ENGINE = "engine.example.test";
const NAMES = [SHOP, `www.${SHOP}`, BOOKS, `www.${BOOKS}`, ENGINE];

/** A site that lives at `home`, to which its other schemes and names redirect, and that serves the files in `root`. */
async function siteAt(home, { links = [], certified, closedBy } = {}) {
  const root = scratchFolder();
  const site = { root, home, text: "First", asked: [], pushed: [] };
  const { port, env } = await namedHosts({ names: NAMES, certified }, async (url, response, request) => {
    if (url.hostname === ENGINE) return response.end(String(site.pushed.push(JSON.parse(await text(request)))));
    site.asked.push({ url: url.href, password: request.headers.authorization });
    if (url.origin !== site.origin()) return response.writeHead(301, { location: site.origin() + url.pathname }).end();
    if (closedBy && request.headers.authorization !== closedBy) return response.writeHead(401).end();
    const head = '<meta property="article:modified_time" content="2020-01-02T03:04:05Z">';
    const page = {
      "/": html("Home", { head, links: links.map((link) => link.replace("PORT", url.port)) }),
      "/a": html("Apples", { head, main: `<p>${site.text} harvest.</p>` }),
      "/b": html("Beans", { head }),
      "/caf%C3%A9": html("Coffee", { head }),
    }[url.pathname];
    if (page) return response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
    const file = path.join(root, url.pathname);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": file.endsWith(".xml") ? "application/xml" : "text/plain" });
    response.end(fs.readFileSync(file));
  });
  const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
  return Object.assign(site, {
    port,
    read,
    origin: () => `${site.home}:${port}`,
    run: (...args) => mapwright(args, { env }),
    generate: (typed) => site.run("generate", `${typed}:${port}`, "--out", root),
    listed: (name = "sitemap-pages-1.xml") => Array.from(read(name).matchAll(/<loc>(.*?)</g), ([, url]) => url).sort(),
    urls: (...paths) => paths.map((each) => site.origin() + each),
  });
}

const needs = { found: nssWrapper, install: "apt-get install libnss-wrapper openssl" };

describeWith("sites with real host names", needs, () => {
  test("the https and www. name that the typed address redirects to is the site, and links to the others are its own", async () => {
    const links = [`http://${SHOP}:PORT/a`, `HTTPS://WWW.${SHOP.toUpperCase()}:PORT/b`, "/a"];
    const site = await siteAt(`https://www.${SHOP}`, { links });
    expect(await site.generate(`http://${SHOP}`)).toMatchObject({ code: 0 });
    expect(site.listed()).toEqual(site.urls("/", "/a", "/b"));
    expect(site.listed("sitemap.xml")).toEqual(site.urls("/sitemap-pages-1.xml"));
    expect(site.asked.map(({ url }) => url).filter((url) => url.endsWith("/a"))).toEqual(site.urls("/a"));
  });

  test("an internationalised name is one site in either spelling, and is written as ASCII", async () => {
    const links = [
      "https://bücher.example.test:PORT/café",
      `https://${BOOKS}:PORT/caf%c3%a9`,
      "//WWW.BÜCHER.example.test:PORT/b",
    ];
    const site = await siteAt(`https://${BOOKS}`, { links });
    expect(await site.generate("https://bücher.example.test")).toMatchObject({ code: 0 });
    expect(site.listed()).toEqual(site.urls("/", "/b", "/caf%C3%A9"));
    expect(site.read("rss.xml")).toContain("<title>bücher.example.test");
    const before = site.read("sitemap.xml");
    expect(await site.generate(`https://${BOOKS}`)).toMatchObject({ code: 0 });
    expect(site.read("sitemap.xml")).toBe(before);
  });

  test("a certificate that has two days left is an incident, which status names", async () => {
    const site = await siteAt(`https://${SHOP}`);
    await site.generate(`https://${SHOP}`);
    const [{ incidents }] = JSON.parse((await site.run("status", "--json")).stdout).sites;
    expect(incidents).toMatchObject([
      { cause: "certificate", message: expect.stringContaining(`${SHOP} is valid until`) },
    ]);
  });

  test("a certificate for another name fails the crawl, says so, and writes nothing", async () => {
    const site = await siteAt(`https://www.${SHOP}`, { certified: [SHOP] });
    expect(await site.generate(`https://www.${SHOP}`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("a valid certificate for this name"),
    });
    expect([site.asked, fs.readdirSync(site.root)]).toEqual([[], []]);
  });

  test("a redirect to another site is a failure that names it", async () => {
    const site = await siteAt(`https://${BOOKS}`);
    expect(await site.generate(`https://${SHOP}`)).toMatchObject({ code: 1, stderr: expect.stringContaining(BOOKS) });
    expect(fs.readdirSync(site.root)).toEqual([]);
  });

  test("a site is delivered, verified and submitted under its own name", async () => {
    const site = await siteAt(`https://${BOOKS}`, { links: ["/a"] });
    const { id } = JSON.parse((await site.run("add", `https://bücher.example.test:${site.port}`, "--json")).stdout);
    await deliverBy(getSite(id), { kind: "folder", path: site.root });
    const address = `https://${ENGINE}:${site.port}/indexnow`;
    await turnOnEngine(id, { kind: "indexnow", address, allowPrivate: true }, EDITOR);
    const run = async () => JSON.parse((await site.run("run", String(id), "--force", "--json")).stdout);
    expect(await run()).toMatchObject({ delivery: { status: "live" }, submission: { outcome: "sent" } });
    site.text = "Second";
    await run();
    const { host, key, urlList } = site.pushed.at(-1);
    expect([host, urlList, site.read(`${key}.txt`)]).toEqual([`${BOOKS}:${site.port}`, site.urls("/a"), key]);
  });

  test("a site that moves to https keeps its dates", async () => {
    const site = await siteAt(`http://${SHOP}`, { links: ["/a"] });
    await site.generate(`http://${SHOP}`);
    site.text = "Second";
    await site.generate(`http://${SHOP}`);
    const before = site.read("sitemap-pages-1.xml");
    site.home = `https://${SHOP}`;
    expect(await site.generate(`http://${SHOP}`)).toMatchObject({ code: 3 });
    expect(await site.run("generate", `http://${SHOP}:${site.port}`, "--out", site.root, "--force")).toMatchObject({
      code: 0,
    });
    expect(site.read("sitemap-pages-1.xml")).toBe(before.replaceAll(`http://${SHOP}`, `https://${SHOP}`));
  });

  test("a site's password does not follow a redirect to its www. name", async () => {
    const closedBy = `Basic ${btoa("ed:s3cret")}`;
    const site = await siteAt(`https://${SHOP}`, { closedBy });
    const { id } = JSON.parse((await site.run("add", site.origin(), "--json")).stdout);
    await saveAccess(getSite(id), { user: "ed", password: "s3cret", headers: "" });
    expect(await site.run("run", String(id), "--force")).toMatchObject({ code: 0 });
    site.home = `https://www.${SHOP}`;
    expect(await site.run("run", String(id), "--force")).toMatchObject({ code: 1 });
    expect(site.asked.filter(({ url, password }) => password && url.includes("www."))).toEqual([]);
  });
});
