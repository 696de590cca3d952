import { expect, test } from "vitest";
import { crawledSite, html, moved, textFile, withHome } from "@/e2e/support/crawled-site";
import { freshDataFolder } from "@/e2e/support/data-folder";

freshDataFolder();

const RULES = "User-agent: *\nDisallow: /internal/";
const refusal = ({ notes }) => notes.find(({ kind }) => kind === "robots-refused")?.message;

async function siteWithRules() {
  const site = await crawledSite({
    ...withHome({ "/a": html("A"), "/internal/pay": html("Pay") }),
    "/robots.txt": textFile(RULES),
    "/maintenance": textFile("Back soon."),
  });
  await site.crawl();
  return site;
}

test.each([
  ["401", { status: 401 }],
  ["403", { status: 403 }],
  ["406", { status: 406 }],
  ["a bot challenge", { status: 403, headers: { "cf-mitigated": "challenge" } }],
  ["a page", html("Maintenance")],
  ["a page sent as text", textFile(html("Maintenance"))],
  ["a page that quotes the request", "<h1>Blocked</h1><pre>\nUser-Agent: Mapwright\n</pre>"],
  ["a blank page", ""],
  ["a redirect to a notice", moved("/maintenance", 302)],
  ["a redirect to a missing page", moved("/nowhere", 302)],
  ["a redirect loop", moved("/robots.txt")],
])("%s in place of robots.txt keeps its rules until the third full crawl", async (_name, answer) => {
  const site = await siteWithRules();
  site.pages["/robots.txt"] = answer;
  const quick = { kind: "quick", paths: ["/internal/pay"] };
  for (const request of [undefined, quick, quick, undefined, quick]) {
    expect(refusal(await site.crawl({}, request))).toMatch(/last good rules still apply/);
    expect([site.listed(), site.timesAsked("/internal/pay")]).toEqual([["/", "/a"], 0]);
  }
  expect(refusal(await site.crawl())).toMatch(/no longer apply/);
  expect(site.listed()).toContain("/internal/pay");
  expect(refusal(await site.crawl())).toBeUndefined();
});

test("a good answer starts the count again, and a failed crawl does not count", async () => {
  const site = await siteWithRules();
  const home = site.pages["/"];
  const refused = { "/": home, "/robots.txt": { status: 403 } };
  const down = { "/": { status: 403 } };
  for (const pages of [refused, refused, { "/robots.txt": textFile(RULES) }, refused, down, down, refused]) {
    Object.assign(site.pages, pages);
    await site.crawl();
    expect(site.listed()).toEqual(["/", "/a"]);
  }
});

test.each([
  ["a 404", { status: 404, body: html("Not found") }, ["/", "/a", "/internal/pay"]],
  ["an empty file", textFile("# Nothing to hide\n"), ["/", "/a", "/internal/pay"]],
  ["rules sent as HTML", "User-agent: *\nDisallow: /a", ["/", "/internal/pay"]],
  ["rules after a PHP warning", "<br><b>Warning</b>: x<br>\nUser-agent: *\nDisallow: /a", ["/", "/internal/pay"]],
])("%s counts at once", async (_name, answer, listed) => {
  const site = await siteWithRules();
  site.pages["/robots.txt"] = answer;
  expect(refusal(await site.crawl())).toBeUndefined();
  expect(site.listed()).toEqual(listed);
});
