import { describe, expect, test } from "vitest";
import { crawledSite, html, moved, numbered } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { serve } from "@/e2e/support/loopback";
import { unpackReleasedData } from "@/e2e/support/released-data";
import { dataFolder } from "../../base/folders";
import { liveFiles } from "../../deliver/live-files";
import { readStored } from "../../files/store";
import { saveAccess } from "../../sites/edit";
import { getSite } from "../../sites/site";
import { askCrawlTo } from "../../store/crawl/crawls";
import { sql } from "../../store/database/sql";
import { parseSiteAddress } from "../../urls/address";
import { beginCrawl } from "../crawls";
import { previewPage } from "../preview";
import { runCrawl } from "../run";

freshDataFolder();

const ALL = { user: "me", password: "pw", headers: "Cookie: member=1\nX-Pass: 1" };
const COOKIE = { user: "", password: "", headers: "Cookie: member=1" };
const CHALLENGE = { status: 403, headers: { "cf-mitigated": "challenge" } };
const FORM = '<form><input name="u"><input name="p" type="password"></form>';
const HOME = html("Home", { links: ["/open", "/members", "/teaser"] });
const forMembers = (page, otherwise) => (request) => (request.headers.cookie ? page : otherwise);
const sent = ({ requests }) =>
  ["authorization", "cookie", "x-pass"].filter((name) => requests.some(({ headers }) => headers[name]));
const note = ({ notes }) => notes.find(({ kind }) => kind === "credentials-not-sent")?.message;

const publishedText = (site) =>
  liveFiles(site.site())
    .map(({ hash }) => readStored(hash))
    .join();

async function membersSite(pages = {}, access = COOKIE) {
  const site = await crawledSite({
    "/": HOME,
    "/open": html("Open"),
    "/members": forMembers(html("Secret minutes"), { status: 401 }),
    "/teaser": html("Teaser"),
    ...pages,
  });
  await saveAccess(site.site(), access);
  return site;
}

describe("where the home page is open", () => {
  test("no crawl, quick check or preview sends a credential, and the report says so", async () => {
    const site = await membersSite({}, ALL);
    expect(note(await site.crawl())).toMatch(/opens without the site's cookie, headers and password/);
    expect([site.listed(), sent(site)]).toEqual([["/", "/open", "/teaser"], []]);
    site.pages["/open"] = html("Edited");
    expect((await site.crawl({}, { kind: "quick", paths: ["/members", "/open"] })).changed).toBe(1);
    await expect(previewPage(site.site(), "/members", { content: "", ignore: [] })).rejects.toThrow(/401/);
    expect(sent(site)).toEqual([]);
  });

  test.each([
    ["a redirect to a language", { "/": moved("/en/"), "/en/": HOME }],
    ["a sign-in box on the home page", { "/": forMembers(HOME, HOME.replace("</main>", `${FORM}</main>`)) }],
    ["a sign-in box behind a redirect", { "/": moved("/en/"), "/en/": forMembers(HOME, HOME + FORM) }],
    ["a sign-in box that members see too", { "/": moved("/en/"), "/en/": HOME + FORM }],
    ["another home page for members", { "/": forMembers(moved("/members"), moved("/en/")), "/en/": HOME }],
  ])("%s does not close it", async (_name, pages) => {
    const site = await membersSite(pages);
    expect(note(await site.crawl())).toMatch(/cookie/);
    expect(site.by("verdict")).toMatchObject({ "/open": "listed", "/members": "forbidden" });
  });

  test("one refusal does not close it", async () => {
    let asked = 0;
    const site = await membersSite({ "/": () => (asked++ === 0 ? { status: 403 } : HOME) });
    await site.crawl();
    expect(site.page("/members").verdict).toBe("forbidden");
  });

  test.each([
    ["server-error", { status: 503 }],
    ["server-error", { status: 429 }],
    ["challenge", CHALLENGE],
  ])("a %s is no proof that it is closed", async (kind, answer) => {
    const site = await membersSite({ "/": forMembers(HOME, answer) });
    expect((await site.crawl()).outcome).toMatchObject({ state: "failed", problem: { kind } });
    expect(sent(site)).toEqual([]);
  });

  test("a quick check sends nothing while the home page opens for nobody", async () => {
    const site = await membersSite({ "/": { status: 403 } });
    expect((await site.crawl({}, { kind: "quick", paths: ["/members"] })).state).toBe("failed");
    expect(site.timesAsked("/members")).toBe(0);
  });

  test("a password typed into a URL is never sent", async () => {
    expect(() => parseSiteAddress("http://me:pw@example.com/")).toThrow(/user name or password/);
    const site = await membersSite({
      "/": (request) => html("Home", { links: [`http://me:pw@${request.headers.host}/open`] }),
    });
    await site.crawl();
    expect([site.listed(), sent(site)]).toEqual([["/", "/open"], []]);
  });
});

describe("where the site is closed as a whole", () => {
  test.each([
    ["401", { status: 401 }],
    ["403", { status: 403 }],
    ["404", { status: 404 }],
    ["a redirect to /login", moved("/login?next=/", 302)],
    ["a redirect to a sign-in page of any name", moved("/accedi", 302)],
    ["a meta refresh to one", '<meta http-equiv="refresh" content="0; url=/accedi">'],
    ["a redirect to another host", moved("https://id.example.test/start", 302)],
  ])("by %s, the credentials are sent", async (_name, answer) => {
    const site = await membersSite({ "/": forMembers(HOME, answer), "/accedi": html("Accedi", { main: FORM }) });
    expect(note(await site.crawl())).toBeUndefined();
    expect(site.listed()).toEqual(["/", "/members", "/open", "/teaser"]);
    expect((await previewPage(site.site(), "/members", { content: "", ignore: [] })).lines).toContain("Secret minutes");
  });

  test.each([
    ["a firewall's header", "x-pass", CHALLENGE, ["x-pass"]],
    ["a staging password", "authorization", { status: 401 }, ["authorization", "x-pass"]],
  ])("and %s opens it, a member's cookie is not sent", async (_name, needed, refusal, expected) => {
    const site = await membersSite({ "/": ({ headers }) => (headers[needed] ? HOME : refusal) }, ALL);
    expect(note(await site.crawl())).toMatch(/cookie/);
    expect([site.listed(), sent(site)]).toEqual([["/", "/open", "/teaser"], expected]);
  });
});

describe("pages that were read with credentials that are no longer sent", () => {
  const DATED = '<meta property="article:modified_time" content="2020-01-02T00:00:00Z">';
  const tagged = (member, client) => (request) =>
    request.headers["if-none-match"]
      ? { status: 304 }
      : request.headers.cookie
        ? { headers: { etag: '"1"' }, body: member }
        : client;
  const teaser = (text) => `<title>Teaser</title>${DATED}<main><p>${text}</p></main>`;

  async function openedSite() {
    const site = await membersSite({
      "/": forMembers(HOME, { status: 401 }),
      "/members": tagged(html("Secret minutes", { head: DATED }), { status: 403 }),
      "/teaser": tagged(teaser("Secret figures for our members."), teaser("Join us to read the rest of this.")),
    });
    await site.crawl();
    await site.publish();
    site.pages["/"] = HOME;
    return site;
  }

  test("leave the files at the next crawl, and move no date", async () => {
    const site = await openedSite();
    expect(publishedText(site)).toContain("Secret minutes");
    expect(publishedText(site)).toContain("Secret figures");
    expect(await site.crawl()).toMatchObject({ changed: 0, removed: 1 });
    expect(site.page("/members").verdict).toBe("forbidden");
    await site.publish();
    expect(publishedText(site)).not.toMatch(/Secret|\/members/);
  });

  test("leave also when the credentials were removed", async () => {
    const site = await openedSite();
    await saveAccess(site.site(), { user: "", password: "", headers: "" });
    await site.crawl();
    expect(site.listed()).toEqual(["/", "/open", "/teaser"]);
  });

  test("leave also when they fail, or the crawl does not get to them", async () => {
    const site = await openedSite();
    site.pages["/members"] = { status: 500 };
    await site.crawl({ maxPages: 3 });
    expect(site.listed()).toEqual(["/", "/open"]);
  });

  test("are read again by a crawl that resumes after the site has opened", async () => {
    const paths = numbered(300, (n) => `/m${n}`);
    const home = html("Home", { links: paths });
    const site = await membersSite({
      "/": forMembers(home, { status: 401 }),
      otherwise: (request) =>
        request.headers.cookie && paths.includes(request.url) ? html(request.url) : { status: 401 },
    });
    const paused = await site.crawl({ onProgress: ({ id, fetched }) => fetched > 1 && askCrawlTo(id, "pause") });
    expect(paused.state).toBe("paused");
    site.pages["/"] = home;
    await site.crawl();
    // Requests that were under way at the pause may still have been arriving as the crawl resumed.
    const requests = site.requests.slice(site.requests.findIndex(({ path }) => path === "/robots.txt"));
    expect([site.listed(), sent({ requests })]).toEqual([["/"], []]);
    expect(site.page("/m1").verdict).toBe("forbidden");
  });
});

test("version 1.0's data loses its members' pages at the first crawl, and keeps its robots rules", async () => {
  unpackReleasedData(dataFolder());
  const origin = await serve(({ url, headers }, response) => {
    if (url === "/") response.writeHead(200, { "content-type": "text/html" }).end(html("Home"));
    else response.writeHead(headers["if-none-match"] || headers["if-modified-since"] ? 304 : 403).end();
  });
  sql("UPDATE Site SET url = ?, allowPrivate = 1").run(`${origin}/`);
  const { robotsTxt } = getSite(1);
  expect(robotsTxt).toContain("Disallow");
  await runCrawl(getSite(1), await beginCrawl(getSite(1), { kind: "full" }));
  expect(sql("SELECT path FROM Page WHERE verdict = 'listed'").pluck().all()).toEqual(["/"]);
  expect(getSite(1).robotsTxt).toBe(robotsTxt);
});
