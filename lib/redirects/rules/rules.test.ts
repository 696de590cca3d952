import http from "node:http";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { freshDataFolder } from "@/e2e/support/data-folder";
import { fetchedSite } from "@/e2e/support/fetched-pages";
import { textOf } from "@/e2e/support/migration-check";
import { describeWith, freePort, writeOwned } from "@/e2e/support/servers/program";
import { apache, nginx } from "@/e2e/support/servers/web";
import { sql } from "../../store/database/sql";
import { insertCheck } from "../../store/redirects/checks";
import { normalizePath } from "../../urls/identity";
import { RULE_FORMATS } from "./formats";
import { redirectRules } from "./rules";

freshDataFolder();

const SITE = "https://shop.test";
const FORMER = "https://old.test";
const AWKWARD = [
  "a b",
  'say"hi"',
  "it's",
  "$uri",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is a variable to nginx and Apache.
  "${host}",
  "100%",
  "%241",
  "a;b",
  "%23top",
  "a.b*c+(d)|[e]^{2}",
  "back\\slash",
  "café",
  "日本語",
  "%E9t%E9",
  "a:b",
  "~ada",
  "%0Aline",
  "a&b=c",
  "%1$1",
];

/** Rules for accepted redirects from old URLs or paths to pages, on a site that also has `others`. */
async function rulesFor(format, redirects, others = []) {
  const pages = [...redirects.map(([, to]) => to), ...others].map((page) => [page, { title: page }]);
  const site = await fetchedSite(Object.fromEntries(pages), `${SITE}/`);
  const id = insertCheck(site.id, { kind: "clicks" }, false);
  const insert = sql("INSERT INTO OldUrl (checkId, url, title, outcome, target) VALUES (?, ?, '', 'lost', ?)");
  for (const [from, to] of redirects)
    insert.run(id, normalizePath(from.startsWith("/") ? SITE + from : from), normalizePath(to));
  return textOf(redirectRules(site, id, RULE_FORMATS[format]));
}

const REDIRECTS = [
  ...AWKWARD.flatMap((text, n) => [
    [`/old/${text}`, `/new/${n}`],
    [`/q?s=${text}`, `/new/${n}`],
    [`/from/${n}`, `/to/${text}`],
    [`/ask/${n}?x=1`, `/to?s=${text}`],
  ]),
  ["/About", "/about"],
  ["/team", "/team/"],
  ["/index.html", "/welcome"],
  ["/list", "/list?page=1"],
  [`${FORMER}/same`, "/same"],
  ["/ping", "/pong"],
  ["/pong", "/ping"],
  ["http://www.shop.test/secure", "/secure"],
  [`/${"é".repeat(300)}${"|".repeat(60)}${"-".repeat(2000)}`, "/about"],
];

function serverTest(label, program, format, site) {
  test(`${label}: an address stays text, catches no other, and nothing loops`, async () => {
    const [port, code] = [await freePort(), await rulesFor(format, REDIRECTS)];
    onTestFinished(await program.start(port, [], { site: (_, root) => site(code, root) }));
    const ask = (target, host = "shop.test") =>
      new Promise((resolve, reject) => {
        const request = { host: "127.0.0.1", port, path: target, headers: { host }, agent: false };
        http
          .get(request, (response) => resolve(response.resume().headers.location ?? response.statusCode))
          .on("error", reject);
      });
    // nginx cannot write a dollar sign.
    const written = (to) => SITE + (format === "nginx" ? to.replaceAll("$", "%24") : to);
    for (const [from, to] of REDIRECTS.slice(0, -5).map((pair) => pair.map(normalizePath))) {
      expect.soft(await ask(from), from).toBe(written(to));
      expect.soft(await ask(to), to).toBe(200);
      expect.soft(await ask(`${from}x`), `${from}x`).toBe(200);
    }
    for (const [spelling, to] of [
      ["/old/caf%c3%a9", "/new/11"],
      ["/old/%7Eada", "/new/15"],
      ["/q?s=it%27s", "/new/2"],
      ["/old/a.b*c+(d)|[e]^{2}", "/new/9"],
      ["/team?utm_source=mail", "/team/"],
    ]) {
      expect.soft(await ask(spelling), spelling).toBe(SITE + to);
    }
    for (const other of [
      "/",
      "/same",
      "/ping",
      "/pong",
      "/secure",
      "/q",
      "/x/team",
      "/indexxhtml",
      "/old/aXb*c+(d)%7C%5Be%5D%5E%7B2%7D",
    ]) {
      expect.soft(await ask(other), other).toBe(200);
    }
    expect([await ask("/same", "old.test"), await ask("/same", "oldxtest")]).toEqual([`${SITE}/same`, 200]);
  });
}

describeWith("redirect rules in nginx", nginx, () => {
  serverTest(
    "beside a fallback page",
    nginx,
    "nginx",
    (code, root) => `${code}\nroot ${root}; location / { try_files $uri /index.html; }`,
  );
});

describeWith("redirect rules in Apache", apache, () => {
  serverTest("in a virtual host", apache, "apache", (code, root) => `${code}\nAliasMatch .* ${root}/index.html`);
  serverTest("in .htaccess", apache, "apache", (code, root) => {
    writeOwned(path.join(root, ".htaccess"), code);
    return `DocumentRoot ${root}\n<Directory ${root}>\nAllowOverride All\nFallbackResource /index.php\n</Directory>`;
  });
});

test("_redirects gets no wildcard, placeholder or loop, and says what it leaves out", async () => {
  const redirects = [
    ["/a b/*/:id#", "/é/:splat"],
    ["/p?id=7&c=:x", "/seven"],
    [`${FORMER}/same`, "/same"],
    ["/Team", "/team/"],
    ["/index.php", "/seven"],
    ["/forum?topic-5", "/seven"],
    ["/ping", "/pong"],
    ["/pong", "/ping"],
  ];
  expect((await rulesFor("redirects", redirects, ["/index.php?id=2"])).split("\n").slice(2, -1)).toEqual([
    "/a%20b/%2A/%3Aid%23 https://shop.test/%C3%A9/%3Asplat 301",
    "/p id=7 c=%3Ax https://shop.test/seven 301",
    "https://old.test/same https://shop.test/same 301!",
    "# No rule for https://shop.test/Team because it would loop.",
    "# No rule for https://shop.test/index.php because it would also catch other pages, which differ from it by their query.",
    "# No rule for https://shop.test/forum?topic-5 because this format cannot match its query.",
    "# No rule for https://shop.test/ping because its new page is itself redirected here.",
    "# No rule for https://shop.test/pong because its new page is itself redirected here.",
  ]);
});
