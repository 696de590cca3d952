import { expect } from "@playwright/test";
import { COMMAND_LINE } from "../lib/activity/record";
import { cookieName } from "../lib/auth/sessions";
import { createToken, listTokens, revokeToken } from "../lib/auth/tokens";
import { removeUsers, updateUser } from "../lib/auth/users";
import { trySample } from "../lib/sample/sample";
import { ensureSite } from "../lib/sites/site";
import { sql } from "../lib/store/database/sql";
import { createAccount } from "./support/accounts";
import { test } from "./support/browser";
import { entryFiles, routeOf } from "./support/entry-points";

test.use({ ownServer: true });
test.setTimeout(240_000);

const PATIENTLY = { timeout: 90_000 };
const FOR_ADMINISTRATORS =
  /^POST \/sites$|^DELETE \/sites\/\{siteId\}$|^PATCH .*\/delivery$|\/delivery\/(test|replace|host-key)$|^DELETE .*\/engines\/|\/(pairing|restore|indexnow-key)$|\/accounts\b/;

function client(app, headers = {}) {
  return async (method, path, body?) => {
    const text = typeof body === "string" ? body : JSON.stringify(body);
    const response = await fetch(`${app.url}/api/v1${path}`, { method, headers, body: text });
    return { status: response.status, body: await response.json() };
  };
}

async function member(app, role, siteIds = []) {
  const user = await createAccount(role, siteIds);
  const token = await createToken(user, "Test");
  return { user, token, call: client(app, { authorization: `Bearer ${token}` }) };
}

async function finish(call, site, step, body?) {
  const asked = await call("POST", `${site}/${step}`, body);
  expect(asked.status, JSON.stringify(asked.body)).toBe(202);
  await expect
    .poll(async () => (await call("GET", `${site}/jobs/${asked.body.id}`)).body.state, PATIENTLY)
    .toBe("done");
  await expect.poll(async () => (await call("GET", site)).body.busy, PATIENTLY).toBe(false);
  return asked.body.id;
}

const refusal = (status, kind, more = {}) => ({ status, body: { error: { kind, ...more } } });

test("a program adds a site, curates, publishes and deletes it, and is told clearly what it got wrong", async ({
  app,
  serve,
}) => {
  const paths = ["/a", "/b", "/tag/x", "/tag/y"];
  const links = [...paths, "/gone"].map((path) => `<a href="${path}">${path}</a>`).join(" ");
  const origin = await serve(({ url }, response) => {
    if (!["/", ...paths].includes(url)) return void response.writeHead(404).end();
    response.writeHead(200, { "content-type": "text/html" });
    response.end(`<title>Page ${url}</title><nav>${links}</nav><main><p>All about ${url}.</p></main>`);
  });
  const { call } = await member(app, "administrator");
  expect(await call("POST", "/sites", { address: origin })).toMatchObject(
    refusal(400, "private-address", { remedy: expect.stringContaining("allowPrivate") }),
  );
  const added = await call("POST", "/sites", { address: origin, allowPrivate: true, name: "Shop" });
  expect(added.body).toMatchObject({ name: "Shop", created: true, liveVersion: null });
  expect(Object.keys(added.body).filter((key) => /access|key|settings|publicId/i.test(key))).toEqual([]);
  const site = `/sites/${added.body.id}`;
  await expect.poll(async () => (await call("GET", `${site}/crawl`)).body.state, PATIENTLY).toBe("finished");

  const urls = async (query) => (await call("GET", `${site}/urls?${query}`)).body;
  const listed = async () => (await urls("status=listed")).items.map(({ path }) => path);
  const pages = await Promise.all([1, 2, 3].map((page) => urls(`perPage=4&page=${page}`)));
  expect(pages.map(({ items, nextPage, total }) => [items.length, nextPage, total])).toEqual([
    [4, 2, 6],
    [2, null, 6],
    [0, null, 6],
  ]);
  expect((await urls("status=error")).items).toMatchObject([
    { url: `${origin}/gone`, reason: "not-found", httpStatus: 404, foundAt: expect.stringMatching(/^\d{4}-.*Z$/) },
  ]);
  expect((await urls("folder=/tag/&s=y")).items).toMatchObject([{ path: "/tag/y" }]);

  const choose = (body) => call("POST", `${site}/urls/choices`, body);
  await choose({ action: "exclude", urls: [`${origin}/a`] });
  await choose({ action: "exclude", filter: { folder: "/tag/" } });
  expect(await listed()).toEqual(["/", "/b"]);
  await choose({ action: "include", ids: (await urls("status=excluded")).items.map(({ id }) => id) });
  expect(await listed()).toHaveLength(5);

  const [rule] = (await call("POST", `${site}/rules`, { pattern: "/b", action: "exclude" })).body.items;
  await call("PUT", `${site}/rules/${rule.id}`, { pattern: "/tag/*", action: "exclude" });
  await call("POST", `${site}/rules`, { pattern: "/tag/x", action: "include" });
  expect(await listed()).toEqual(["/", "/a", "/b", "/tag/x"]);
  await call("POST", `${site}/rules/${rule.id}/move`, { direction: "up" });
  expect(await listed()).toEqual(["/", "/a", "/b"]);
  expect((await call("DELETE", `${site}/rules/${rule.id}`)).body.items).toMatchObject([{ pattern: "/tag/x" }]);

  const invalid = (field) => refusal(400, "invalid-input", { fields: { [field]: expect.any(String) } });
  expect(await choose({ action: "exclude", filter: { foldr: "/tag/" } })).toMatchObject(invalid("filter.foldr"));
  expect(await choose({ action: "exclude" })).toMatchObject(invalid("body"));
  expect(await choose("{")).toMatchObject(refusal(400, "invalid-json"));
  expect(await choose({ action: "exclude", urls: ["/a", "https://other.test/"] })).toMatchObject(
    refusal(400, "not-a-page"),
  );
  expect(await choose({ action: "x".repeat(1_100_000) })).toMatchObject(refusal(400, "body-too-large"));
  expect(await call("GET", `${site}/urls?status=lsted`)).toMatchObject(invalid("status"));
  expect(await call("GET", `${site}/urls?limit=5`)).toMatchObject(invalid("limit"));
  expect(await call("GET", `${site}/nothing`)).toMatchObject(refusal(404, "no-such-address"));
  expect(await call("GET", `${site}/jobs/x`)).toMatchObject(refusal(404, "no-such-address"));
  expect(await listed()).toHaveLength(5);

  await finish(call, site, "crawl", { urls: ["/a"] });
  const statusOf = async (name) => (await call("GET", site)).body.statuses.find(({ subject }) => subject === name);
  const unknown = {
    subject: "live",
    item: "",
    state: "unknown",
    off: false,
    observedAt: null,
    since: null,
    problem: null,
  };
  expect(await statusOf("live")).toEqual(unknown);
  await finish(call, site, "publish");
  expect(await statusOf("live")).toMatchObject({ state: "good", observedAt: expect.stringMatching(/^\d{4}-.*Z$/) });
  expect((await call("GET", "/sites?s=shop")).body.items).toMatchObject([{ liveVersion: 1, counts: { listed: 5 } }]);
  expect((await call("DELETE", site)).status).toBe(202);
  await expect.poll(async () => (await call("GET", site)).status, PATIENTLY).toBe(404);
});

test("every documented endpoint obeys the token's role and sites, and nothing else opens it", async ({ app }) => {
  const administrator = await member(app, "administrator");
  const sampleId = await trySample(COMMAND_LINE);
  const sample = `/sites/${sampleId}`;
  const emptyId = (await ensureSite({ origin: "https://empty.test", url: "https://empty.test/", homePath: "/" })).id;
  const [editor, viewer, stranger] = [
    await member(app, "editor", [sampleId]),
    await member(app, "viewer", [sampleId]),
    await member(app, "editor", [emptyId]),
  ];
  await finish(editor.call, sample, "crawl");
  await finish(editor.call, sample, "publish");
  const jobId = await finish(editor.call, sample, "submit");
  const [rule] = (await editor.call("POST", `${sample}/rules`, { pattern: "/x", action: "exclude" })).body.items;
  const [receipt] = (await viewer.call("GET", `${sample}/receipts?engine=indexnow&status=accepted`)).body.items;
  expect((await viewer.call("GET", `${sample}/receipts/${receipt.id}`)).body.urls).toHaveLength(receipt.count);
  const firstUrl = async () => (await viewer.call("GET", `${sample}/urls?status=listed`)).body.items[0];
  // The sample's coverage arrives in the background.
  await expect.poll(firstUrl).toMatchObject({ path: "/", google: "indexed", clicks: expect.any(Number) });
  const url = await firstUrl();

  const { paths } = (await client(app)("GET", "/openapi.json")).body;
  const routes = entryFiles.route.map(routeOf).filter((route) => route.startsWith("/api/v1/sites"));
  expect(Object.keys(paths).sort()).toEqual(routes.map((route) => route.slice(7).replace(/\[(\w+)\]/g, "{$1}")).sort());

  const revoked = await member(app, "editor", [sampleId]);
  expect((await revoked.call("GET", sample)).status).toBe(200);
  const [{ id: tokenId }] = await listTokens(revoked.user);
  await expect(revokeToken(editor.user, tokenId)).rejects.toThrow(/no-such-token/);
  await revokeToken(administrator.user, tokenId);
  const cookie = `${cookieName(false)}=${encodeURIComponent(administrator.user.token)}`;
  const outsiders = [
    client(app),
    client(app, { cookie }),
    client(app, { cookie, origin: "https://other.test", "sec-fetch-site": "cross-site" }),
    client(app, { authorization: `Bearer ${administrator.token.slice(0, -1)}` }),
    revoked.call,
  ];

  for (const [template, operations] of Object.entries(paths)) {
    for (const method of Object.keys(operations).map((name) => name.toUpperCase())) {
      const name = `${method} ${template}`;
      const path = template.replace("{siteId}", String(sampleId)).replace("{id}", String(rule.id));
      // An unknown field is refused only once the caller is let in, so that 400 shows who is, and changes nothing.
      const status = async (call) => (await call(method, `${path}?unknown=1`)).status;
      const forEditors = !FOR_ADMINISTRATORS.test(name);
      const forViewers = forEditors && method === "GET" && !/\/(settings|schedule)$/.test(name);
      for (const outsider of outsiders) expect.soft(await status(outsider), name).toBe(401);
      expect.soft(await status(administrator.call), name).toBe(400);
      expect.soft(await status(editor.call), name).toBe(forEditors ? 400 : 403);
      expect.soft(await status(viewer.call), name).toBe(forViewers ? 400 : 403);
      if (template !== "/sites") expect.soft(await status(stranger.call), name).toBe(forEditors ? 404 : 403);
    }
  }

  expect((await stranger.call("GET", "/sites")).body.items.map(({ id }) => id)).toEqual([emptyId]);
  for (const [method, path, body] of [
    ["GET", `/jobs/${jobId}`],
    ["GET", `/receipts/${receipt.id}`],
    ["PUT", `/rules/${rule.id}`, { pattern: "/*", action: "exclude" }],
    ["DELETE", `/rules/${rule.id}`],
    ["POST", `/rules/${rule.id}/move`, { direction: "up" }],
    ["POST", "/urls/choices", { action: "exclude", ids: [url.id] }],
  ]) {
    expect.soft((await stranger.call(method, `/sites/${emptyId}${path}`, body)).status, `${method} ${path}`).toBe(404);
  }
  expect((await viewer.call("GET", `${sample}/rules`)).body.items).toEqual([rule]);
  expect(await firstUrl()).toEqual(url);

  await updateUser(editor.user.id, { ...editor.user, role: "viewer", siteIds: [sampleId] }, COMMAND_LINE);
  expect(await editor.call("POST", `${sample}/publish`)).toMatchObject(refusal(403, "not-allowed"));
  await removeUsers([editor.user.id], COMMAND_LINE);
  expect(await editor.call("GET", sample)).toMatchObject(refusal(401, "signed-out"));
  expect(JSON.stringify(sql("SELECT * FROM ApiToken").all())).not.toContain(viewer.token.slice(3, 20));
});
