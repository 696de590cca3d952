import fs from "node:fs";
import path from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { freshDataFolder, scratchFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { launch, mapwright, until } from "@/e2e/support/program.mjs";
import { EDITOR, work } from "@/e2e/support/sample-cycle";
import { dataFolder } from "../base/folders";
import { chooseUrls } from "../pages/choices/choices";
import { addSite } from "../pipeline/add-site";
import { requestCrawl, requestPublish } from "../pipeline/requests";
import { deleteSite, requestDeletion } from "../sites/delete";
import { saveAccess } from "../sites/edit";
import { getSite, updateSettings } from "../sites/site";
import { sql } from "../store/database/sql";

freshDataFolder();

const NAMES = Array.from({ length: 12 }, (_, n) => `/p${n}`);
let web: { origin: string; texts: Record<string, string>; hangs?: string; hung: number; password?: string };
let id: number;
let out: string;

beforeEach(async () => {
  web = { origin: "", texts: Object.fromEntries(["/", ...NAMES].map((name) => [name, `All about ${name}.`])), hung: 0 };
  web.origin = await serve(({ url, headers }, response) => {
    if (url === web.hangs) return void web.hung++;
    if (web.password && headers.authorization !== web.password) return void response.writeHead(401).end();
    if (!(url in web.texts)) return void response.writeHead(404).end();
    const links = url === "/" ? Object.keys(web.texts).map((name) => `<a href="${name}">Page</a>`) : [];
    response.writeHead(200, { "content-type": "text/html" });
    response.end(`<title>Page ${url}</title><nav>${links.join("")}</nav><main><p>${web.texts[url]}</p></main>`);
  });
  ({ id } = await addSite({ address: web.origin, allowPrivate: true }, EDITOR));
  await work();
  await requestPublish(id, EDITOR);
  await work();
  out = scratchFolder();
});

const generate = (...flags) => mapwright(["generate", web.origin, "--out", out, ...flags]);
const read = (name) => fs.readFileSync(path.join(out, name), "utf8");
const listed = () => read("sitemap.txt").trim().replaceAll(web.origin, "").split("\n").sort();
const written = () => Object.fromEntries(fs.readdirSync(out).map((name) => [name, read(name)]));
const lastmod = (name) => new RegExp(`${name}</loc>\\s*<lastmod>(.*?)<`).exec(read("sitemap-pages-1.xml"))?.[1];

/** Every row of the installation's database, and its stored files. */
function dashboardData() {
  const tables = sql<string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const rows = tables.map((table) => [table, sql(`SELECT * FROM "${table}"`).all()]);
  return { ...Object.fromEntries(rows), files: fs.readdirSync(dataFolder("files")) };
}

async function crawlInDashboard() {
  await requestCrawl(id, EDITOR);
  await work();
}

function hangingGenerate(...flags) {
  web.hangs = "/p5";
  const running = launch(["generate", web.origin, "--out", out, "--timeout", "600", ...flags], {});
  onTestFinished(() => void running.child.kill("SIGKILL"));
  return until("the crawl to be half way", () => web.hung > 0).then(() => running);
}

test("it uses the site's choices and dates, and leaves the live version and the editor's preview alone", async () => {
  await updateSettings(id, { schedule: { publishing: "editor" } });
  await chooseUrls(getSite(id), { paths: ["/p1"] }, { kind: "exclude" }, EDITOR);
  web.texts["/p2"] = "An edit that awaits approval.";
  await crawlInDashboard();
  const edited = sql<number>("SELECT date FROM Page WHERE path = '/p2'").pluck().get();
  web.texts["/new"] = "A page that the dashboard has not seen.";
  const before = dashboardData();

  expect(await generate("--exclude", "/p3", "--force")).toMatchObject({ code: 0 });
  expect(listed()).toEqual(["/", "/new", ...NAMES.filter((name) => name !== "/p1" && name !== "/p3")].sort());
  expect(Date.parse(lastmod("/p2"))).toBe(edited);
  expect(read("sitemap.xml")).toContain(`<loc>${web.origin}/sitemap-pages-1.xml</loc>`);

  out = scratchFolder();
  expect(await generate("--public-url", "https://www.example.test/", "--max-pages", "2")).toMatchObject({ code: 0 });
  expect(read("sitemap.txt")).toContain("https://www.example.test/p3\n");
  expect(dashboardData()).toEqual(before);
});

test("an unchanged site gives the same bytes, later edits come through, and the guard protects --out", async () => {
  web.texts["/p2"] = "An edit that generate sees before the dashboard does.";
  await generate();
  const first = written();
  await until("the next second", () => Date.now() > Date.parse(lastmod("/p2")) + 1000);
  await crawlInDashboard();
  expect([(await generate()).code, written()]).toEqual([0, first]);

  await chooseUrls(getSite(id), { paths: ["/p1"] }, { kind: "exclude" }, EDITOR);
  await generate();
  expect(listed()).not.toContain("/p1");

  const good = written();
  for (const name of NAMES) delete web.texts[name];
  expect([(await generate()).code, written()]).toEqual([3, good]);
});

test("it gets in with the site's password", async () => {
  await saveAccess(getSite(id), { user: "ed", password: "s3cret", headers: "" });
  web.password = `Basic ${btoa("ed:s3cret")}`;
  web.texts["/new"] = "Seen only with the password.";
  expect(await generate()).toMatchObject({ code: 0 });
  expect(listed()).toContain("/new");
});

test("killed half way, its flags leave nothing behind", async () => {
  const before = dashboardData();
  const { child, ended } = await hangingGenerate("--exclude", "/p*");
  child.kill("SIGKILL");
  await ended;
  expect(dashboardData()).toEqual(before);
  web.hangs = undefined;
  expect(await generate()).toMatchObject({ code: 0 });
  expect(listed()).toEqual(["/", ...NAMES].sort());
});

test("it ends when the site is deleted, and its working copy goes with the site", async () => {
  const { ended } = await hangingGenerate();
  await requestDeletion(getSite(id), EDITOR);
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("has been deleted") });
  await deleteSite(id);
  expect([written(), fs.readdirSync(dataFolder("generate"))]).toEqual([{}, []]);
});
